"""The text of PDF, HTML, Word and plain text files, page by page. Nothing is fetched from the network."""

import io
import re
import threading
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from supplygraph.domain import limits
from supplygraph.domain.documents import HEADING, LIST_ITEM
from supplygraph.loaders.formats.decoding import decoded
from supplygraph.support.context import check_cancelled
from supplygraph.support.errors import InputError

_BLOCKS = "p,div,li,tr,br,ul,ol,table,section,article,blockquote,dt,dd"
_HEADINGS = "h1,h2,h3,h4,h5,h6,caption"
_UNSEEN = (
    "script,style,head,del,s,strike,nav,noscript,template,[hidden],[style*='display:none'],[style*='display: none']"
)
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt")
"""These cannot be read, but a folder's owner should hear of them."""
_LEAST_LETTERS = 20
_PDFIUM = threading.Lock()  # the library must not be used by two threads at once


def documents_in(paths: Iterable[Path]) -> Iterator[tuple[Path, Path | None]]:
    """Yield each document, with the folder that was named for it. A folder's other and hidden files are passed over."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        if not path.is_dir():
            yield path, None
            continue
        for file in sorted(path.rglob("*")):
            hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
            if file.is_file() and file.suffix.lower() in (*_READERS, *_OTHER_DOCUMENTS) and not hidden:
                yield file, path


def document_bytes(path: Path) -> bytes:
    if path.suffix.lower() not in _READERS:
        raise InputError(f"{path}: cannot read this kind of file. Save it as .pdf, .html, .docx or .txt.")
    try:
        if path.stat().st_size > limits.DOCUMENT_BYTES:
            raise InputError(f"{path} is over the limit of {limits.DOCUMENT_BYTES // 1024**2} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error


def pages_of(path: Path, data: bytes) -> list[str]:
    """Paragraphs are parted by a blank line, and the cells of a row by a tab. Only a PDF's lines may be wrapped."""
    pages = [unicodedata.normalize("NFC", page) for page in _READERS[path.suffix.lower()](path, data)]
    if not any(map(str.isalnum, "".join(pages))):
        raise InputError(f"{path} has no text.")
    return pages


def _pdf(path: Path, data: bytes) -> list[str]:
    import pypdfium2

    pages = []
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            if len(document) > limits.DOCUMENT_PAGES:
                raise InputError(f"{path} is over the limit of {limits.DOCUMENT_PAGES:,} pages. Split it.")
            for page in document:
                check_cancelled()
                # The library marks a hyphen at which a word was broken.
                pages.append(page.get_textpage().get_text_range().replace("\ufffe", "-"))
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{path} needs a password. Save a copy without one.") from error
        raise InputError(f"{path} is damaged, or is no PDF. Get it again.") from error
    if sum(map(str.isalpha, "".join(pages)[:100_000])) < min(_LEAST_LETTERS * len(pages), 2000):
        raise InputError(f"{path} has next to no text, and seems to be a scan. Run it through OCR first.")
    return pages


def _html(path: Path, data: bytes) -> list[str]:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(re.sub(r"\s+", " ", _decoded(path, data)))
    for node in reversed(tree.css(_UNSEEN)):
        node.decompose()
    for node in tree.css("[style*='page-break-after:always'],[style*='page-break-before:always']"):
        node.insert_after("\f")
    for node in tree.css("li"):
        node.insert_before(f"\n\n{LIST_ITEM}")
    for node in tree.css(_HEADINGS):
        node.insert_before(f"\n\n{HEADING}")
        node.insert_after("\n\n")
    # The blocks of a cell stay on its row.
    in_cells = {node.mem_id for node in tree.css("td p,td div,td br,th p,th div,th br,li,li p")}
    for node in tree.css(_BLOCKS):
        if node.mem_id not in in_cells:
            node.insert_before("\n\n")
        node.insert_after(" " if node.mem_id in in_cells else "\n\n")
    for node in tree.css("td,th"):
        node.insert_after("\t")
    return (tree.body.text() if tree.body else "").split("\f")


def _word(path: Path, data: bytes) -> list[str]:
    import docx
    from docx.table import Table

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.DOCUMENT_BYTES:
                raise InputError(f"{path} unpacks to over {limits.DOCUMENT_BYTES // 1024**2} MB. Split it.")
        paragraphs = []
        for block in docx.Document(io.BytesIO(data)).iter_inner_content():
            if isinstance(block, Table):
                paragraphs += ["\t".join(" ".join(cell.text.split()) for cell in row.cells) for row in block.rows]
            else:
                style = str(block.style and block.style.name)
                is_item = style.startswith("List")
                mark = HEADING if style.startswith(("Heading", "Title", "Caption")) else LIST_ITEM if is_item else ""
                paragraphs.append(block.text and mark + block.text)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path} is damaged, or needs a password. Save it again as .docx, without one.") from error
    return ["\n\n".join(paragraphs)]


def _text(path: Path, data: bytes) -> list[str]:
    return _decoded(path, data).split("\f")


def _decoded(path: Path, data: bytes) -> str:
    try:
        return decoded(path, data, None)[0]
    except InputError as error:
        raise InputError(f"{path} is not text. Save it as UTF-8.") from error


_READERS: dict[str, Callable[[Path, bytes], list[str]]] = {
    ".pdf": _pdf,
    ".docx": _word,
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    **dict.fromkeys((".txt", ".md"), _text),
}
