// What the other scripts share.

/** An element. Children that are strings stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Setting the same words again would make a screen reader repeat them. */
export function say(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

/** Give a select other options, as [value, label], and keep its choice if that is among them. */
export function offer(select, options) {
  const chosen = select.selectedOptions[0]?.dataset.picked ? select.value : null;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
  const mark = () => select.selectedOptions[0] && (select.selectedOptions[0].dataset.picked = "yes");
  if (select.value === chosen) mark();
  select.onchange = mark;
}

export async function request(method, path, body) {
  const response = await fetch(path, { method, body }).catch(() => {
    throw new Error("whowrote did not answer, or a file could not be opened. Is “whowrote serve” still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
