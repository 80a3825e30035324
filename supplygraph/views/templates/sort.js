for (const heading of document.querySelectorAll("th:has(button)")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const cell = (row) => row.cells[heading.cellIndex];
    const numeric = [...body.rows].some((row) => "value" in cell(row).dataset);
    const before = heading.getAttribute("aria-sort");
    const falling = before ? before === "ascending" : numeric;
    const compare = numeric
      ? (a, b) => (a.dataset.value ?? 0) - (b.dataset.value ?? 0)
      : (a, b) => a.textContent.localeCompare(b.textContent);
    const blank = (row) => !cell(row).textContent;
    body.append(...[...body.rows].sort((a, b) => blank(a) - blank(b) || (falling ? -1 : 1) * compare(cell(a), cell(b))));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
  });
}
