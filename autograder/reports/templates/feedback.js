for (const button of document.querySelectorAll(".paste button")) {
  const code = button.closest("figure").querySelector("code");
  button.hidden = false;
  button.onclick = () => {
    // Selected too, for where the clipboard is closed to the page, as in an LMS's preview.
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).then(
      () => { button.textContent = button.dataset.done; },
      () => {},
    );
  };
}
