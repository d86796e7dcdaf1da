
// Added to rustdoc's script: mends the markup that a screen reader cannot follow.
(() => {
    // A toggle is a button, and the links of a signature cannot be reached inside one.
    for (const summary of document.querySelectorAll("details.toggle > summary:has(a)")) {
        const heading = summary.querySelector(".code-header") ?? summary;
        summary.setAttribute("aria-label", `Details of ${heading.textContent}`);
        summary.classList.add("lifted");
        summary.parentElement.before(...summary.childNodes);
    }
    for (const summary of document.querySelectorAll("summary.hideme")) {
        summary.setAttribute("aria-label", summary.textContent);
    }
    // A term needs a description, even an empty one.
    for (const term of document.querySelectorAll("dl > dt:last-child")) {
        term.after(document.createElement("dd"));
    }
})();
