"""Looking at `hanoi watch` while it runs."""

import asyncio
import time


async def until(condition):
    deadline_s = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline_s
        await asyncio.sleep(0.02)
    await asyncio.sleep(0.1)  # for the screen to catch up


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())
