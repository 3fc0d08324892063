// Whatever scrolls sideways must be reachable with the keyboard.
addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll("article div.math, article pre")) box.tabIndex = 0;
});
