function makeSortable(heading) {
  // It is no <button>, as Chromium prints those blank where a heading repeats on a later sheet.
  heading.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    heading.click();
  });
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const cell = (row) => row.cells[heading.cellIndex];
    const numeric = [...body.rows].some((row) => "value" in cell(row).dataset);
    const before = heading.getAttribute("aria-sort");
    const falling = before ? before === "ascending" : numeric;
    const compare = numeric
      ? (a, b) => (a.dataset.value ?? 0) - (b.dataset.value ?? 0)
      : (a, b) => a.textContent.localeCompare(b.textContent);
    const blank = (row) => (numeric ? !("value" in cell(row).dataset) : !cell(row).textContent);
    body.append(...[...body.rows].sort((a, b) => blank(a) - blank(b) || (falling ? -1 : 1) * compare(cell(a), cell(b))));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
  });
}
document.querySelectorAll("th:has([role=button])").forEach(makeSortable);
