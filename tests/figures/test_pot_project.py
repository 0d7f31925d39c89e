from xml.etree import ElementTree

from wordlab_kit.figures import pot_project


def test_the_chart_places_its_points_and_keeps_names_as_text(monkeypatch):
    shown = []
    monkeypatch.setattr(pot_project, "display", shown.append)
    line = {"<b>&": [(0, 0), (40, 50), (80, 100)]}
    pot_project.chart("Title", "Label", line, [0, 100], bars=[(40, 0, 100)])
    page = ElementTree.fromstring(shown[0].data)
    assert page.find("{*}polyline").get("points") == "60,250 280,148 500,45"
    assert page.findall("{*}path")[-1].get("d") == "M280 250V45"
    assert "<b>&" in page.itertext()
