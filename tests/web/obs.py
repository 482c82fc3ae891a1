"""A stand-in for OBS: its Custom CSS, which Playwright would add another way, and its scenes."""

import json

# obs-browser fills a style element, in one of two ways, as soon as the page has loaded.
FILLINGS = {
    "before August 2024": "style.innerHTML = css",
    "since August 2024": "style.appendChild(document.createTextNode(css))",
}


async def reload_with_custom_css(page, css, version="before August 2024"):
    await page.add_init_script(f"""addEventListener("load", () => {{
      const [style, css] = [document.createElement("style"), {json.dumps(css)}]
      {FILLINGS[version]}
      document.head.appendChild(style)
    }})""")
    await page.reload()


# After obs-browser's source: each getter calls back later, with null below its permission level.
OBS_STUDIO = """({ level, scenes }) => {
  const obs = (window.obs = { scenes, scene: scenes[0], streaming: false, switches: [], asked: 0 })
  const getter = (needed, read) => (callback) => {
    obs.asked++
    setTimeout(() => { callback(level >= needed ? read() : null); obs.asked-- })
  }
  obs.tell = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }))
  obs.show = (name) => obs.tell("obsSceneChanged", { name: (obs.scene = name) })
  window.obsstudio = {
    getControlLevel: getter(0, () => level),
    getStatus: getter(1, () => ({ streaming: obs.streaming, recording: false, virtualcam: false })),
    getScenes: getter(2, () => obs.scenes),
    getCurrentScene: getter(2, () => ({ name: obs.scene, width: 1920, height: 1080 })),
    setCurrentScene(name) {
      if (level < 4 || !obs.scenes.includes(name)) return
      obs.switches.push(name)
      obs.show(name)
    },
  }
}"""
NO_ACCESS, DEFAULT_ACCESS, BASIC_ACCESS, ADVANCED_ACCESS = 0, 1, 3, 4


async def reload_in_obs(page, scenes, level=ADVANCED_ACCESS):
    """OBS starts on the first of its scenes. The page's `obs` lets a test act as the streamer."""
    await page.add_init_script(f"({OBS_STUDIO})({json.dumps({'level': level, 'scenes': scenes})})")
    await page.reload()


async def switches(page):
    """The scenes that the page has switched to, once OBS has answered all that it asked."""
    await page.wait_for_function("() => obs.asked === 0")
    return await page.evaluate("obs.switches")
