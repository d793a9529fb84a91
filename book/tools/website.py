"""Builds the book as a site that needs no network."""

import argparse
import html
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from javascript import KATEX, LUNR
from live_site import write_live_files
from pages import FENCE, HEADING, LINK, ROOT, all_pages, relative
from search_index import write_index

BOOK = ROOT / "book"
CONTENTS = BOOK / "README.md"
IMAGE = re.compile(r"^!\[(.*)\]\((.*)\)$", re.MULTILINE)
FIGURE = re.compile(r"(?:^!\[.*\n)+", re.MULTILINE)  # Its panels are images on adjacent lines.
STILL = re.compile(r"/live-(\w+)-1\.svg")  # The first panel of a figure that can run.
# Code, figures and escaped characters are matched too, since a dollar in those opens no formula.
FORMULA = re.compile(
    rf"{FENCE.pattern}|`[^`]*`|^<figure[^\n]*|\\.|\$(?P<tex>[^$\n]+)\$", FENCE.flags
)
LINE_ANCHOR = re.compile(r'(<a href="#[\w-]+")></a>')
LANGUAGES = {".cpp": "cpp", ".hpp": "cpp", ".py": "python", ".sh": "bash", ".js": "js"}


@cache
def title_of(page: Path) -> str:
    return html.escape(str(HEADING.findall(page.read_text())[0]))


def math_span(tex: str, kind: str) -> str:
    """TeX for KaTeX to draw, with every sign escaped so that Markdown leaves it alone."""
    escaped = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", " ".join(tex.split()))
    return f'<span class="math {kind}">{escaped}</span>'


def with_math_spans(text: str) -> str:
    """Pandoc 2.9 cannot read mathematics in GitHub's Markdown, so it is given none to read."""

    def span(found: re.Match[str]) -> str:
        if found[2] == "math":
            return math_span(found[3], "display")
        if not found["tex"]:
            return found[0]
        in_table = text[: found.start()].rpartition("\n")[2].lstrip().startswith("|")
        return math_span(found["tex"].replace("\\|", "|") if in_table else found["tex"], "inline")

    return FORMULA.sub(span, text)


def parts() -> list[tuple[str, list[Path]]]:
    """The contents page's lists of pages, which fix the order of the book."""
    found = []
    for section in CONTENTS.read_text().split("\n## ")[1:]:
        links = re.findall(r"^(?:\d+\.|-) \[.*?\]\((.*?)\)", section, re.MULTILINE)
        found += [(section.splitlines()[0], [BOOK / link for link in links])] if links else []
    return found


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parts = parts()
        self.order = [CONTENTS, *(page for _, pages in self.parts for page in pages)]
        self.sources: set[Path] = set()

    def place(self, file: Path) -> Path:
        if file == CONTENTS:
            return self.folder / "index.html"
        if file == ROOT / "README.md":
            return self.folder / "about.html"
        if file == ROOT / "experiments/README.md":
            return self.folder / "experiments.html"
        if file.is_relative_to(BOOK) and file.suffix in (".md", ".svg", ".png"):
            return self.folder / str(file.relative_to(BOOK)).replace(".md", ".html")
        return self.folder / "source" / f"{file.relative_to(ROOT)}.html"

    def link(self, target: Path, page: Path, label: str = "{}") -> str:
        current = " aria-current='page'" if target == page else ""
        address = relative(self.place(target), self.place(page))
        return f"<a href='{address}'{current}>{label.format(title_of(target))}</a>"

    def sidebar(self, page: Path) -> str:
        lines = [self.link(CONTENTS, page, "Contents and reading paths")]
        for name, pages in self.parts:
            lines += [f"<h2>{name}</h2>", *(self.link(other, page) for other in pages)]
        lines += ["<h2>The project</h2>", self.link(ROOT / "README.md", page, "About {}")]
        lines += [self.link(ROOT / "experiments/README.md", page)]
        return "\n".join(lines)

    def neighbours(self, page: Path) -> str:
        if page not in self.order:
            return ""
        at = self.order.index(page)
        before = self.link(self.order[at - 1], page, "← {}") if at > 0 else "<span></span>"
        return before + "".join(self.link(p, page, "{} →") for p in self.order[at + 1 : at + 2])

    def render(self, file: Path, title: str, markdown: str, reader: str) -> None:
        out = self.place(file)
        out.parent.mkdir(parents=True, exist_ok=True)
        top = os.path.relpath(self.folder, out.parent)
        variables = {"top": top, "sidebar": self.sidebar(file), "neighbours": self.neighbours(file)}
        if '<span class="math ' in markdown:
            variables["formulas"] = "true"
        flags = [f"--variable={name}:{value}" for name, value in variables.items()]
        flags += [f"--metadata=pagetitle:{html.unescape(title)}"]
        flags += [f"--template={BOOK}/tools/page.html", f"--from={reader}"]
        command = ["pandoc", "--fail-if-warnings", "--wrap=preserve", *flags]
        page = subprocess.check_output(command, input=markdown.encode()).decode()
        # Pandoc 2.9 would make the Tab key stop at every line of code.
        out.write_text(LINE_ANCHOR.sub(r'\1 aria-hidden="true" tabindex="-1"></a>', page))

    def render_page(self, page: Path) -> None:
        def relink(link: re.Match[str]) -> str:
            path, mark, fragment = link[1].partition("#")
            target = (page.parent / path).resolve()
            if not path or not target.is_file():
                return link[0]
            if self.place(target).is_relative_to(self.folder / "source"):
                self.sources.add(target)
                if lines := re.findall(r"L(\d+)", fragment):
                    mark, fragment = f"?to={lines[-1]}#", f"L-{lines[0]}"
            return f"]({relative(self.place(target), self.place(page))}{mark}{fragment})"

        def figure(lines: re.Match[str]) -> str:
            panels = "".join(
                '<button class="enlarge" aria-pressed="false" title="Enlarge">'
                f'<img src="{src}" alt="{html.escape(alt)}"></button>'
                for alt, src in IMAGE.findall(lines[0])
            )
            live = STILL.search(lines[0])
            attribute = f' data-live="{live[1]}"' if live else ""
            return f"<figure{attribute}>{panels}</figure>\n"

        text = FIGURE.sub(figure, LINK.sub(relink, page.read_text()))
        self.render(page, title_of(page), with_math_spans(text), "gfm")

    def render_source(self, file: Path) -> None:
        name, language = str(file.relative_to(ROOT)), LANGUAGES.get(file.suffix, "default")
        listing = f"~~~~~~~~ {{#L .{language} .numberLines}}\n{file.read_text()}~~~~~~~~\n"
        self.render(file, name, f"# `{name}`\n\n{listing}", "markdown")

    def build(self) -> None:
        shutil.copytree(BOOK / "figures", self.folder / "figures", dirs_exist_ok=True)
        shutil.copytree(KATEX / "fonts", self.folder / "katex/fonts", dirs_exist_ok=True)
        for name in ("katex.min.js", "katex.min.css"):
            shutil.copy(KATEX / name, self.folder / "katex")
        shutil.copy(LUNR, self.folder / "lunr.min.js")
        for name in ("site.css", "search.js", "page.js"):
            shutil.copy(BOOK / "tools" / name, self.folder)
        write_live_files(self.folder)
        with ThreadPoolExecutor(int(subprocess.check_output(ROOT / ".ci/cores"))) as pool:
            list(pool.map(self.render_page, all_pages(ROOT)))
            list(pool.map(self.render_source, self.sources))
        write_index(self.folder, [self.place(page) for page in all_pages(ROOT)])


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run book", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "build/site")
    folder = parser.parse_args().out.resolve()
    Site(folder).build()
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
