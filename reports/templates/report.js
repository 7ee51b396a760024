function sortBy(header) {
  const ascending = header.getAttribute("aria-sort") !== "ascending";
  for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const body = header.closest("table").tBodies[0];
  const compare = (first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    if (!a.dataset.n && !b.dataset.n) return a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
    return (a.dataset.n ?? -Infinity) - (b.dataset.n ?? -Infinity);
  };
  body.append(...[...body.rows].sort((a, b) => (ascending ? compare(a, b) : compare(b, a))));
}

function save(figure) {
  const picture = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  link.download = figure.querySelector("[role=img]").getAttribute("aria-label") + ".svg";
  link.click();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("th button")) sortBy(target.parentNode);
  if (target.matches(".save")) save(target.closest("figure"));
  if (target.matches('a[href^="#"]')) document.querySelector(`details${target.hash}`)?.setAttribute("open", "");
});

addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("#basis details")) fold.open = true;
});
