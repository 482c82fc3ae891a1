"""A page of another site, which follows a room with the browser's own `EventSource`."""

from testkit.waiting import until

FOLLOW = """url => {
  window.heard = [];
  window.source = new EventSource(url);
  for (const name of ["message", "closed", "refused", "error"]) {
    source.addEventListener(name, ({ data }) => heard.push({ name, ...JSON.parse(data ?? "{}") }));
  }
}"""


class Follower:
    @classmethod
    async def open(cls, browser, site, url):
        self = cls()
        self.page = await browser.new_page(ignore_https_errors=True)
        await self.page.goto(f"{site}/healthz")
        await self.page.evaluate(FOLLOW, url)
        return self

    async def hears(self, **fields):
        """The next event that has these fields. It fails at once if the browser has given up."""

        async def next_match():
            event, gave_up = await self.page.evaluate("[heard.shift(), source.readyState === 2]")
            assert event or not gave_up, "The EventSource is closed for good."
            return event if event and fields.items() <= event.items() else None

        return await until(next_match)
