"""A creator who leaves keeps the room, in both SDKs."""

from tests.js.node import run_script


async def test_a_python_creator_comes_back_by_their_token_to_revoke_a_key(host, guest, direct):
    key = (await host.create_key("overlay")).key
    overlay = await direct.watch_room(key=key, delay_ms=5000)
    await host.leave_room()
    back = await direct.rejoin_room(host.token)
    assert [player.id for player in back.view.players] == [guest.you]
    await back.revoke_key(key)
    await overlay.wait_closed()
    assert (host.close_code, overlay.close_code) == (1000, 4001)


async def test_a_javascript_creator_who_left_during_a_game_resumes_and_closes_the_room(url):
    script = """
        const items = new Map();
        const storage = { getItem: (key) => items.get(key), setItem: items.set.bind(items) };
        const [client, others] = [new Client(args[0], { storage }), new Client(args[0])];
        const host = await client.createRoom({ game: "devine_tete", name: "Ana" });
        for (const name of ["Bob", "Cid"]) await others.joinRoom({ code: host.code, name });
        await host.startGame();
        await host.leaveRoom();
        const back = await client.resumeRoom();
        assert.equal(back.you, back.view.creator);
        await back.closeRoom();
        await back.waitClosed();
        assert.equal(await client.resumeRoom(), null);
        others.close();
    """
    assert await run_script(script, url) == ""
