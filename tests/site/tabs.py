"""One way to use a tab, in Chromium or in Firefox. Playwright cannot drive Debian's Firefox."""

import json
import time

PATIENCE = 120  # seconds

#: The elements that are laid out, match a selector, and hold some text.
SHOWN = """(css, text) => [...document.querySelectorAll(css)].filter(each => {
    const box = each.getBoundingClientRect();
    return box.width > 0 && box.height > 0 && (each.value || each.innerText || "").includes(text);
})"""


class Tab:
    def call(self, function, *arguments):
        return self.js(f"({function})(...{json.dumps(arguments)})")

    def texts(self, css, text=""):
        return self.call(f"(...x) => ({SHOWN})(...x).map(e => e.value || e.innerText)", css, text)

    def until(self, holds, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := holds()):
            assert time.monotonic() < deadline, f"no {what} in: {self.texts('article, body')[:1]}"
            self.pause()
        return found

    def see(self, css, text=""):
        """The text of the first such element, once there is one."""
        return self.until(lambda: self.texts(css, text), f"{css} with {text!r}")[0]

    def box(self, css, text=""):
        self.see(css, text)
        return self.call(
            f"(...x) => ({SHOWN})(...x)[0].getBoundingClientRect().toJSON()", css, text
        )

    def is_in_view(self, css, text=""):
        box, (width, height) = self.box(css, text), self.js("[innerWidth, innerHeight]")
        return (
            min(box["left"], box["top"]) >= 0 and box["right"] <= width and box["bottom"] <= height
        )

    def click(self, css, text="", place=0):
        """A real click, on the one at that place among them, once it is enabled."""
        mark = f"""(css, text, place) => {{
            document.querySelector("[data-target]")?.removeAttribute("data-target");
            const found = ({SHOWN})(css, text).at(place);
            return Boolean(found) && !found.disabled && found.toggleAttribute("data-target");
        }}"""
        self.until(lambda: self.call(mark, css, text, place), f"enabled {css} with {text!r}")
        self.click_on("[data-target]")

    def press(self, name):
        self.click("button", name)

    def choose(self, name, words):
        pick = """(name, words) => {
            const menu = document.querySelector(`select[name=${name}]`);
            const option = [...menu?.options ?? []].find(each => each.text === words);
            if (option) menu.value = option.value;
            return Boolean(option) && menu.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
        self.until(lambda: self.call(pick, name, words), f"option {words!r}")

    def type(self, css, text, replacing=False):
        """Real keys, at the end of what is there, or in its place."""
        self.see(css)
        self.call("css => document.querySelector(css).focus()", css)
        self.keys("a" if replacing else "End", text)


class ChromiumTab(Tab):
    def __init__(self, context, downloads, trouble):
        self.page, self.downloads, self.trouble = context.new_page(), downloads, trouble
        self.page.on("pageerror", lambda error: trouble.append(error))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("download", lambda file: file.save_as(downloads / file.suggested_filename))

    def another(self):
        return ChromiumTab(self.page.context, self.downloads, self.trouble)

    def js(self, expression):
        return self.page.evaluate(expression)

    def pause(self):
        self.page.wait_for_timeout(50)

    def go(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def click_on(self, css):
        self.page.click(css)

    def agree(self):
        """To the question that the page has asked."""

    def keys(self, with_control, text):
        self.page.keyboard.press(f"Control+{with_control}")
        self.page.keyboard.type(text)

    def in_the_frame(self, expression):
        return self.page.query_selector("iframe").content_frame().evaluate(expression)


class FirefoxTab(Tab):
    def __init__(self, firefox, downloads):
        self.firefox, self.downloads, self.trouble = firefox, downloads, []
        self.handle = firefox.open(type="window", focus=True)["handle"]

    @property
    def driver(self):
        if self.firefox.window != self.handle:
            self.firefox.switch_to_window(self.handle)
        return self.firefox

    def another(self):
        return FirefoxTab(self.firefox, self.downloads)

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def pause(self):
        time.sleep(0.05)

    def go(self, address):
        self.driver.navigate(address)

    def reload(self):
        self.driver.refresh()

    def resize(self, width, height):
        """As near as a window can be: it has a least width."""
        across, down = self.js("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + across, height=height + down)

    def click_on(self, css):
        self.call("css => document.querySelector(css).scrollIntoView({block: 'center'})", css)
        self.driver.find_element("css selector", css).click()

    def agree(self):
        self.driver.switch_to_alert().accept()

    def keys(self, with_control, text):
        control, key = "\ue009", {"End": "\ue010"}.get(with_control, with_control)
        chain = self.driver.actions.sequence("key", "keyboard").key_down(control).send_keys(key)
        chain.key_up(control).send_keys(text.replace("\n", "\ue007")).perform()

    def in_the_frame(self, expression):
        self.driver.switch_to_frame(self.driver.find_element("css selector", "iframe"))
        try:
            return self.js(expression)
        finally:
            self.driver.switch_to_frame()
