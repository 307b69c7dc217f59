// The boxes that select a page of the queue, or the whole list.

const wholePage = document.getElementById("whole-page");
if (wholePage) {
  const rows = [...wholePage.form.querySelectorAll("[name=selected]")];
  const wholeList = wholePage.form.elements.whole_list;
  wholePage.hidden = false;
  wholePage.form.addEventListener("change", ({ target }) => {
    if (target === wholePage || target === wholeList) rows.forEach((row) => (row.checked = target.checked));
    wholePage.checked = rows.every((row) => row.checked);
    if (!wholePage.checked) wholeList.checked = false;
  });
}
