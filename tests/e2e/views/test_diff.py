"""The diff, and highlighted code."""

from playwright.async_api import expect

from tests.e2e.views.sample import MARKUP

PATCH = f"""\
--- a/app.py
+++ b/app.py
@@ -7,2 +7,2 @@
 def limit():
-    return min(attempts, 5)
+    return min(attempts, 8)
--- /dev/null
+++ b/page.html
@@ -0,0 +1 @@
+{MARKUP}
"""
FIELDS = {"patch": "patch", "before": "old", "after": "new"}


def file(diff, path):
    return diff.get_by_role("group", name=path, exact=True)


async def test_patches_and_pairs_of_texts_are_numbered_and_highlighted(draw):
    old = "".join(f"let v{n} = {n}; // why\n" for n in range(1, 31))
    rows = [
        {"id": 1, "patch": PATCH, "note": "Two files", "button": "Approve"},
        {"title": "v.ts", "old": old, "new": old.replace("= 20; // why", "= '20'; // why not")},
        {"title": "odd.txt", "patch": "No changes were needed.", "note": "Still here"},
        {"title": "Tidy up", "patch": "--- a/x.sh\n+++ b/x.sh\n-true"},
    ]
    diff = await draw("Diff", rows, **FIELDS)

    await expect(file(diff, "app.py").locator(".hljs-keyword")).to_have_text(
        ["def", *["return"] * 2]
    )
    await expect(file(diff, "app.py").locator("mark")).to_have_text(["5", "8"])
    await expect(
        file(diff, "app.py").locator("[data-kind=added] > [data-number='8']")
    ).to_be_visible()
    await expect(file(diff, "page.html").locator("[data-kind=added]")).to_have_text(MARKUP)
    await expect(file(diff, "odd.txt")).to_contain_text("Still hereNo changes were needed.")
    await expect(file(diff, "x.sh").locator("[data-kind=removed]")).to_have_text("true")
    await diff.button("Show 16 unchanged lines").click()
    await expect(file(diff, "v.ts")).to_contain_text("let v1 = 1;")
    await diff.expect_accessible()
    await diff.button("Approve").click()
    assert await diff.report() == {"clicked": 1}


async def test_a_long_file_comes_in_batches(draw):
    old, new = ("".join(f"{word} {n}\n" for n in range(5000)) for word in ("old", "new"))
    diff = await draw("Diff", [{"title": "big.py", "old": old, "new": new}], **FIELDS)

    await expect(diff.get_by_text("+5,000")).to_be_visible()
    await diff.button("Show more (9,700 lines are left)").click()
    await expect(diff.locator("[data-kind]")).to_have_count(600)


async def test_code_is_plain_until_it_can_be_highlighted(draw, page):
    await page.route("**/view-code.js", lambda route: route.abort())
    code = await draw("Code", [], text=f"return '{MARKUP}'", language="Python")
    await expect(code.locator("pre")).to_have_text(f"return '{MARKUP}'")

    await page.unroute("**/view-code.js")

    await expect(code.locator(".hljs-string")).to_have_text(f"'{MARKUP}'", timeout=70_000)
