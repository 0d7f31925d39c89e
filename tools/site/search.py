"""The book's index. Sphinx's own tells `echelle` from `échelle`, and cannot look for `A*`."""

import json
from pathlib import Path

from bs4 import BeautifulSoup


def write_index(book: Path, pages: list[str]) -> None:
    """List each section's own text, in reading order, for search.js."""
    sections: list[dict[str, str]] = []
    for page in pages:
        article = BeautifulSoup((book / f"{page}.html").read_bytes(), "html.parser").article
        assert article and article.h1, page
        for menu in article.select(".headerlink, .wordlab-links, .wordlab-live, .wl-panel, style"):
            menu.extract()
        title, found = article.h1.get_text(), []
        for section in reversed(article.select("section[id]")):  # inner ones first
            heading = section.extract().select("h1, h2, h3, h4, h5, h6")[0].extract().get_text()
            for block in section.select("td, th, p, li"):
                block.append(" ")
            text = " ".join(section.get_text().split())
            address = f"{page}.html#{section['id']}"
            found.append({"address": address, "page": title, "heading": heading, "text": text})
        sections += reversed(found)
    (book / "sections.json").write_text(json.dumps(sections, ensure_ascii=False), "utf-8")
