// Replaces the page with a message in a browser that is too old to run it. This is a classic
// script in ES5, so that such a browser can read it.

// biome-ignore-all lint/complexity/useArrowFunction: ES5 has no arrow functions.

(function () {
  var SENTENCES = {
    fr: "Ce navigateur est trop ancien pour ce site. Mets-le à jour, ou prends un autre appareil. Un iPhone ou un iPad doit avoir iOS 15.4 ou plus récent.",
    en: "This browser is too old for this site. Update it, or use another device. An iPhone or an iPad needs iOS 15.4 or later.",
  };

  /** @param {"fr" | "en"} language */
  function paragraph(language) {
    var element = document.createElement("p");
    element.lang = language;
    element.textContent = SENTENCES[language];
    return element;
  }

  function showMessage() {
    var message = document.createElement("main");
    var french = /^fr/i.test(navigator.language);
    message.className = "old-browser";
    message.appendChild(paragraph(french ? "fr" : "en"));
    message.appendChild(paragraph(french ? "en" : "fr"));
    document.body.textContent = "";
    document.body.appendChild(message);
  }

  // Safari gained all three in 15.4, and Chromium and Firefox had them all by version 98.
  if (!("hasOwn" in Object && "structuredClone" in window && "HTMLDialogElement" in window)) {
    showMessage();
  }

  // A browser may have them and still fail to parse one of our modules.
  window.addEventListener("error", function (event) {
    var ours = String(event.filename).indexOf(location.origin) === 0;
    // biome-ignore lint/performance/useDomNodeTextContent: that would count the noscript's text.
    var blank = !document.body.innerText.trim();
    if (event.error instanceof SyntaxError && ours && blank) showMessage();
  });
})();
