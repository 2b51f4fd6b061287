// Search reads the pages that it finds for an excerpt, which browsers forbid on file://.
DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";

// Whatever scrolls sideways on a narrow screen must be reachable by keyboard.
const wideOrNot = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const box of document.querySelectorAll("pre, .result, .prose table, .math.block, .explorable")) {
  wideOrNot.observe(box);
}
