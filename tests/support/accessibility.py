"""What axe-core finds wrong with a page, its sandboxed frames included."""

from axe_playwright_python.base import AXE_SCRIPT


async def violations(page):
    """One line for each element at fault, under all of axe's default rules."""
    parts = await _examine(page.main_frame, {"exclude": []})
    results = await page.evaluate("parts => axe.finishRun(parts)", parts)
    return [
        f"{rule['id']}: {node['html'][:200]} {node.get('failureSummary', '')}"
        for rule in results["violations"]
        for node in rule["nodes"]
    ]


async def _examine(frame, context):
    # axe cannot message a frame whose origin is opaque, so each is run by itself.
    await frame.evaluate(AXE_SCRIPT)
    parts = [await frame.evaluate("context => axe.runPartial(context)", context)]
    for inner in await frame.evaluate("context => axe.utils.getFrameContexts(context)", context):
        element = await frame.query_selector(inner["frameSelector"])
        parts += await _examine(await element.content_frame(), inner["frameContext"])
    return parts
