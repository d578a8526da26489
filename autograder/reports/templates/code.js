// Colours Python. It only ever wraps text in spans, so code cannot become markup.
const KINDS = ["comment", "string", "keyword", "numeral"];
const TOKEN = /(#.*)|("[^"\n]*"|'[^'\n]*')|\b(and|as|assert|break|class|continue|def|elif|else|except|for|from|if|import|in|is|lambda|not|or|pass|raise|return|try|while|with|None|True|False)\b|\b(\d+\.?\d*(?:e[-+]?\d+)?)/g;
for (const code of document.querySelectorAll("pre code")) {
  const text = code.textContent;
  const coloured = new DocumentFragment();
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const span = document.createElement("span");
    span.className = KINDS[match.slice(1).findIndex(Boolean)];
    span.textContent = match[0];
    coloured.append(text.slice(end, match.index), span);
    end = match.index + match[0].length;
  }
  code.replaceChildren(coloured, text.slice(end));
}
