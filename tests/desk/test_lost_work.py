"""No word is lost to Back, a reload, a second tab or a lost connection, in real Chromium."""

import re

from playwright.sync_api import expect

from coach.store.keys import create_key, revoke_key
from coach.store.templates import published
from tests.browsing import press

PATH = "en/trigger.j2"
EDITOR = f"/desk/edit/{PATH}"


def box(page):
    return page.get_by_label("Text of")


def write(page, text, state="Draft saved"):
    box(page).fill(text)
    expect(page.locator("#state")).to_contain_text(state)


def publish(page, text, version):
    box(page).fill(text)
    press(page, "Publish")
    expect(page.get_by_text(f"Published as version {version}")).to_be_visible()


def test_publishing_after_back_meets_the_change_made_meanwhile(sign_in, desk):
    first, second = (sign_in(name, EDITOR) for name in ("Mornings", "Evenings"))
    publish(first, "Early words.", 1)
    second.reload()
    publish(second, "Late words.", 2)
    first.go_back()
    expect(first.locator("#problems")).to_contain_text(re.compile("Evenings published this.*Late words", re.S))
    expect(box(first)).to_have_value("Early words.")
    box(first).fill("Early words, again.")
    press(first, "Publish")
    expect(first.get_by_role("alert")).to_contain_text("Nothing was published")
    with desk.database.read() as connection:
        assert published(connection) == {PATH: "Late words."}

    write(first, "Early and late words.")
    first.reload()
    expect(box(first)).to_have_value("Early and late words.")
    first.get_by_label("I have read it").check()
    press(first, "Publish")
    expect(first.get_by_text("Published as version 3")).to_be_visible()


def test_a_reload_keeps_a_correction_made_after_a_refusal_and_words_typed_a_moment_ago(sign_in):
    page = sign_in("Evenings", EDITOR)
    box(page).fill("{{ broken")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was published")
    write(page, "Mended.")
    page.reload()
    expect(box(page)).to_have_value("Mended.")
    box(page).fill("Mended, just now.")
    page.reload()
    expect(box(page)).to_have_value("Mended, just now.")
    expect(page.locator("#state")).to_contain_text("Draft saved")


def test_a_second_tab_replaces_the_firsts_draft_only_after_showing_it(sign_in, new_page):
    first = sign_in("Evenings", EDITOR)
    second = new_page(beside=first)
    second.goto(first.url)
    write(first, "From one tab.")
    write(second, "From two tabs.", "Not saved: another tab")
    expect(second.locator("#problems")).to_contain_text("From one tab.")
    second.reload()
    expect(box(second)).to_have_value("From two tabs.")
    second.get_by_label("I have read it").click()
    expect(second.locator("#state")).to_contain_text("Draft saved")
    write(first, "From one tab, still.", "Not saved: another tab")
    first.once("dialog", lambda dialog: dialog.accept())
    press(first, "Discard")
    expect(box(first)).to_have_value("From two tabs.")


def test_text_outlasts_a_lost_connection_and_a_closed_tab(sign_in, new_page):
    page = sign_in("Evenings", EDITOR)
    page.context.set_offline(True)
    write(page, "On a train.", "Not saved")
    for button in ("Save draft", "Publish"):
        press(page, button)
        expect(page.locator("#state")).to_contain_text("the server did not answer")
    expect(box(page)).to_have_value("On a train.")
    page.context.set_offline(False)
    expect(page.locator("#state")).to_contain_text("Draft saved")

    page.context.set_offline(True)
    write(page, "In a tunnel.", "Not saved")
    later, address = new_page(beside=page), page.url
    page.close()
    later.context.set_offline(False)
    later.goto(address)
    expect(box(later)).to_have_value("In a tunnel.")
    expect(later.locator("#state")).to_contain_text("Draft saved")


def test_a_form_outlasts_the_end_of_a_sign_in(sign_in, desk):
    key = create_key(desk.database, "writer", "Evenings")
    page = sign_in("Evenings", "/desk/edit/en/features.toml?section=rain", key)
    revoke_key(desk.database, key.split("_")[1])
    page.get_by_label("On days with it", exact=True).fill("on wet days")
    press(page, "Save draft")
    expect(page.locator("#state")).to_contain_text("Not saved: you are signed out")
    page.reload()
    page.get_by_label("Your writer’s key").fill(create_key(desk.database, "writer", "Evenings"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Preview", exact=True)).to_contain_text("wet days")
    press(page, "Publish")
    expect(page.get_by_text("Published as version 1")).to_be_visible()
    with desk.database.read() as connection:
        assert published(connection) == {"en/features.toml": '[rain]\nyes = "on wet days"\n'}
