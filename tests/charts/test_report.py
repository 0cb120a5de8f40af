import dataclasses
import html
import re

from coach.coaching.engine import advise_person
from coach.demo.people import simulated_people
from coach.messages import Templates
from coach.pictures import report
from coach.topics import load_topic

STEPS = load_topic("steps")


def test_the_page_has_each_message_beside_its_chart_and_needs_no_other_file():
    walker = next(person for person in simulated_people() if person.id == "walker")
    insights = advise_person(walker, [STEPS])[0].insights[:3]
    page = report(insights, [walker], [STEPS], Templates(), "fr")
    assert '<html lang="fr"' in page
    assert all(Templates().render(insight, STEPS, "fr").text in html.unescape(page) for insight in insights)
    assert len(re.findall(r'<img alt="[^"]+" src="data:image/svg\+xml;base64,', page)) == 3
    assert not re.search(r'href=|src="(?!data:)|<script', page)


def test_a_person_with_nothing_to_hear_is_listed_and_their_id_stays_text():
    person = dataclasses.replace(simulated_people()[0], id="<script>{{ 7*7 }}")
    page = report([], [person], [STEPS], Templates())
    assert "&lt;script&gt;{{ 7*7 }}" in page
    assert "Nothing stands out today." in page
