// Starts the page, or says that the browser is too old for it. Every browser must be able to read this file,
// so it is ES5 and no module.

// The first came with Chromium 85, the second with iOS 15.
if (typeof Promise === "function" && "any" in Promise && "BigInt64Array" in window) startPage();
else explainTooOld();

function startPage() {
  var script = document.createElement("script");
  script.type = "module";
  script.src = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/gate\.js$/, "main.js");
  document.head.appendChild(script);
}

/** Says that the browser is too old. It says so in both languages, since the code that picks one can't run. */
function explainTooOld() {
  var main = document.body.insertBefore(document.createElement("main"), document.body.firstChild);
  main.className = "plain-page";
  main.innerHTML =
    "<h1>This browser is too old for jackrow</h1>" +
    "<p>Update it, or use another device. jackrow needs iOS 15, Chrome 85, or a TV from 2022 or later. " +
    "An older TV can show a laptop's screen.</p>" +
    '<h2 lang="nb">Denne nettleseren er for gammel for jackrow</h2>' +
    '<p lang="nb">Oppdater den, eller bruk en annen enhet. jackrow trenger iOS 15, Chrome 85 eller en TV fra 2022 ' +
    "eller senere. En eldre TV kan vise skjermen til en bærbar PC.</p>";
}
