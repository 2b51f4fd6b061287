"""The decks in Chromium, from file:// with the network blocked."""

import re
from pathlib import Path

import pytest
from page_checks import TEXT_FAULTS, serious_violations
from playwright.sync_api import expect

LECTURES = sorted(path.stem for path in Path(__file__).parents[2].glob("notebooks/*.ipynb"))

SLIDE_FAULTS = """async () => {
  const slide = Reveal.getCurrentSlide(), content = slide.querySelector('.content');
  const plots = [...slide.querySelectorAll('.plot')];
  while (plots.some(plot => !plot.querySelector('text'))) await new Promise(requestAnimationFrame);
  const faults = new Set((TEXT_FAULTS)(slide));
  const inspect = () => {
    const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
      const text = texts.currentNode, parent = text.parentElement, words = text.data.trim();
      if (!words || !parent.checkVisibility() || parent.closest('mjx-container')) continue;
      range.selectNode(text);
      const box = range.getBoundingClientRect();
      const limit = (parent.closest('.plot') ?? slide).getBoundingClientRect();
      if (parseFloat(getComputedStyle(parent).fontSize) < 18) faults.add(`small text: ${words}`);
      if (box.left < limit.left - 2 || box.right > Math.min(limit.right, 1280) + 2 ||
          box.top < limit.top - 2 || box.bottom > Math.min(limit.bottom, 720) + 2)
        faults.add(`cut off: ${words}`);
    }
    if (content.scrollHeight > content.clientHeight + 1) faults.add('too tall');
    if (content.scrollWidth > content.clientWidth + 1) faults.add('too wide');
  };
  inspect();
  for (const fold of content.querySelectorAll('details')) { fold.open = true; inspect(); }
  for (const input of slide.querySelectorAll('.slider input')) {
    for (input.value of [0, input.max]) { input.dispatchEvent(new Event('input')); inspect(); }
  }
  return [...faults].map(fault => `cell ${slide.dataset.cell}: ${fault}`);
}""".replace("TEXT_FAULTS", TEXT_FAULTS)

# axe skips what is hidden, so lay every slide out, one under another.
SHOW_ALL_SLIDES = """() => {
  const deck = document.querySelector('main'), frames = deck.querySelectorAll('.frame');
  frames.forEach(frame => frame.querySelectorAll('details').forEach(fold => {
    fold.removeAttribute('name');
    fold.open = true;
  }));
  deck.replaceChildren(...frames);
  deck.style.height = 'auto';
  document.documentElement.className = document.body.className = '';
}"""


def open_deck(page, built, lecture, address=""):
    page.goto((built.site.parent / "slides" / f"{lecture}.html").as_uri() + address)
    page.wait_for_selector(".reveal.ready")


@pytest.mark.parametrize(
    "lecture", [LECTURES[0], *(pytest.param(each, marks=pytest.mark.slow) for each in LECTURES[1:])]
)
def test_every_slide_is_whole_readable_and_accessible(page, real_build, lecture):
    open_deck(page, real_build, lecture)
    faults = []
    for index, fragments in enumerate(
        page.evaluate("Reveal.getSlides().map(s => s.querySelectorAll('.fragment').length)")
    ):
        for _ in range(fragments):
            page.keyboard.press("ArrowRight")
        assert page.evaluate("Reveal.getIndices().h") == index
        faults += page.evaluate(SLIDE_FAULTS)
        page.keyboard.press("ArrowRight")
    assert index > 10
    page.evaluate(SHOW_ALL_SLIDES)
    assert faults + serious_violations(page) == []


def test_slides_are_fitted_alike_where_animations_are_on(page, real_build):
    """The other tests turn them off."""
    fits = []
    for motion in "no-preference", "reduce":
        page.emulate_media(reduced_motion=motion)
        page.goto("about:blank")
        open_deck(page, real_build, "12_a_whole_analysis")
        fits.append(page.locator(".content").evaluate_all("all => all.map(c => c.style.cssText)"))
    assert len(set(fits[0])) > 1
    assert fits[0] == fits[1]


def test_a_fragment_waits_for_its_click(page, small_build):
    open_deck(page, small_build, "01_shrinkage", "#/1")
    expect(page.locator(".present .math svg")).to_be_visible()
    expect(page.locator(".printed")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(".printed")).to_be_visible()
    expect(page.locator(".printed")).to_have_text("From $5 to $8")


def test_a_self_check_explains_one_option_at_a_time(page, small_build):
    open_deck(page, small_build, "01_shrinkage", "#/3")
    wrong, right = page.locator(".wrong p"), page.locator(".right p")
    expect(right).to_be_hidden()
    page.locator("summary", has_text="It grows with").click()
    expect(wrong).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(right).to_be_visible()
    expect(wrong).to_be_hidden()
    expect(page.locator(".right")).to_contain_text("It shrinks")
    assert serious_violations(page) == []


def test_an_explorable_follows_mouse_and_keys_on_a_scaled_deck(page, real_build):
    page.set_viewport_size({"width": 1920, "height": 1080})
    open_deck(page, real_build, "03_ridge")
    page.evaluate(
        "Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('.plot')), 0, 99)"
    )
    slide, slider = page.evaluate("Reveal.getIndices().h"), page.locator(".present .slider input")
    page.wait_for_selector(".present .scatterlayer path", state="attached")

    def curves():
        paths = page.locator(".present .trace path")
        return paths.evaluate_all("paths => paths.map(path => path.getAttribute('d'))")

    box, at_first = slider.bounding_box(), curves()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=3)
    page.mouse.up()
    assert slider.input_value() == slider.get_attribute("max")
    assert (at_the_end := curves()) != at_first
    slider.press("Home")
    assert curves() != at_the_end
    page.keyboard.press("PageDown")  # What a presenter's remote sends.
    assert page.evaluate("Reveal.getIndices().h") == slide + 1


def test_the_speaker_view_shows_the_notes(page, small_build):
    open_deck(page, small_build, "01_shrinkage")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_have_text("Pause for guesses at .", timeout=30_000)
    expect(notes.locator("svg")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("address", ["#/1", "?print-pdf"])
def test_a_printed_deck_has_its_figures_with_sliders_halfway(page, small_build, address):
    open_deck(page, small_build, "01_shrinkage", address)
    if "pdf" in address:
        page.wait_for_selector(".pdf-page .main-svg")
    page.evaluate("""addEventListener('beforeprint', () => window.printed = [
      document.querySelector('.plot').data[0].y, !!document.querySelector('.trace path'),
      document.querySelector('.right').open])""")
    pdf = page.pdf(prefer_css_page_size=True)
    assert page.evaluate("printed") == [[0, 2], True, True]
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 5
    assert b"/Width 900" in pdf  # The picture.
    if "pdf" not in address:  # The lecture goes on as it was.
        expect(page.locator(".printed")).to_be_hidden()
        assert page.locator(".slider input").input_value() == "0"
        assert page.locator("details[open]").count() == 0


@pytest.mark.slow
def test_the_projector_and_the_speaker_view_follow_each_other(page, small_build):
    open_deck(page, small_build, "01_shrinkage", "#/3")
    page.locator(".wrong summary").click()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value.frame_locator("#current-slide iframe")
    expect(speaker.locator(".wrong p")).to_be_visible(timeout=60_000)
    speaker.locator(".right summary").click()
    expect(page.locator(".right p")).to_be_visible()
    expect(page.locator(".wrong p")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(speaker.locator(".slider input")).to_be_visible(timeout=60_000)
    speaker.locator(".slider input").press("End")
    page.wait_for_function("document.querySelector('.plot').data?.[0].y[1] === 3")
    page.locator(".slider input").press("Home")
    expect(speaker.locator(".slider input")).to_have_value("0")


@pytest.mark.slow
def test_a_focused_slider_leaves_the_decks_keys_alone(page, small_build):
    open_deck(page, small_build, "01_shrinkage", "#/4")
    page.locator(".slider input").press("Escape")
    assert page.evaluate("Reveal.isOverview()")
    page.keyboard.press("Escape")
    page.locator(".slider input").press("Shift+Space")
    assert page.evaluate("Reveal.getIndices().h") == 3


@pytest.mark.slow
def test_a_finger_on_a_slider_moves_it_and_not_the_slide(browser, small_build):
    with browser.new_context(has_touch=True, offline=True) as context:
        open_deck(page := context.new_page(), small_build, "01_shrinkage", "#/4")
        box, screen = page.locator(".slider input").bounding_box(), context.new_cdp_session(page)

        def swipe(x, y, stride):
            for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
                point = {"x": x + step * stride, "y": y}
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        swipe(box["x"] + 8, box["y"] + box["height"] / 2, box["width"] / 11)
        expect(page.locator(".slider input")).to_have_value("2")
        assert page.evaluate("Reveal.getIndices().h") == 4
        page.keyboard.press("ArrowLeft")
        swipe(900, 60, -40)  # Anywhere else, a swipe still turns the slide.
        page.wait_for_function("Reveal.getIndices().h === 4")
