// The table of one role's texts, in which the user mends authors and languages.

import { element, plural, request, say } from "./tools.js";

const FIRST_ROWS = 8;
const MORE_ROWS = 100;

export class Shelf {
  /** `send(method, body)` makes a change on the server, after which `show` is called. */
  constructor(root, send) {
    this.root = root;
    this.send = send;
    this.authored = root.id === "known";
    this.ticked = new Set();
    this.rows = new Map();
    this.early = new Set();
    this.room = FIRST_ROWS;
    this.find(".filter").oninput = () => {
      this.ticked.clear(); // No change may reach a text that is out of sight.
      this.draw();
    };
    this.find("thead input").onchange = ({ target }) => {
      this.ticked = new Set(target.checked ? this.found().map((text) => text.id) : []);
      this.draw();
    };
    this.find(".more").onclick = () => {
      const next = this.room;
      this.room += MORE_ROWS;
      this.draw();
      this.find("tbody").rows[next].querySelector("input").focus();
    };
    this.find(".remove").onclick = () => this.changeTicked("DELETE", []);
    for (const form of root.querySelectorAll(".bulk form")) {
      form.onsubmit = (event) => {
        event.preventDefault();
        this.changeTicked("PATCH", new FormData(form));
      };
    }
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  change(method, ids, fields) {
    return this.send(method, new URLSearchParams([...fields, ...[...ids].map((id) => ["id", id])]));
  }

  async changeTicked(method, fields) {
    await this.change(method, this.ticked, fields);
    this.ticked.clear();
    this.draw();
    this.find(this.listing.texts.length ? "thead input" : ".choose").focus();
  }

  show(listing) {
    this.listing = listing;
    const { texts, authors, skipped } = listing;
    // Texts that need mending come first, and stay there once they are mended.
    const wants = (text) => text.language === "und" || (this.authored && !text.author);
    for (const { id } of texts.filter(wants)) this.early.add(id);
    texts.sort((a, b) => this.early.has(b.id) - this.early.has(a.id));
    const ids = new Set(texts.map((text) => text.id));
    for (const kept of [this.ticked, this.rows, this.early]) {
      for (const id of kept.keys()) if (!ids.has(id)) kept.delete(id);
    }
    if (!texts.length) this.find(".filter").value = "";
    this.root.classList.toggle("filled", texts.length > 0);
    this.find(".listing").hidden = !texts.length;
    this.find(".skipped").hidden = !skipped.length;
    this.find(".skipped ul").replaceChildren(...skipped.map((line) => element("li", {}, line)));
    this.offerLanguages(this.find(".set-language select"), "en");
    const lacking = this.authored ? texts.filter((text) => !text.author).length : 0;
    const by = authors.length > 6 ? plural(authors.length, "author") : new Intl.ListFormat("en-GB").format(authors);
    const words = plural(texts.reduce((sum, text) => sum + text.words, 0), "word");
    const languages = new Intl.ListFormat("en-GB").format(Object.values(listing.languages));
    const guessed = texts.some((text) => text.guessed) ? " (guessed from file names)" : "";
    this.find("summary").textContent =
      `${plural(texts.length, "text")}${by && ` by ${by}`}${guessed}: ${words} in ${languages}` +
      (lacking ? `. ${lacking} without an author` : "");
    this.draw();
  }

  found() {
    const wanted = this.find(".filter").value.toLowerCase();
    const words = (text) => `${text.id} ${text.author ?? "no author"} ${this.listing.languages[text.language]}`;
    return this.listing.texts.filter((text) => words(text).toLowerCase().includes(wanted));
  }

  draw() {
    const found = this.found();
    const rows = found.slice(0, this.room).map((text) => this.row(text));
    const body = this.find("tbody");
    // Rows stay in place where they can, so that the keyboard's focus does too.
    if (rows.length !== body.rows.length || rows.some((row, place) => row !== body.rows[place])) {
      body.replaceChildren(...rows);
    }
    const rest = found.length - rows.length;
    this.find(".more").hidden = !rest;
    this.find(".more").textContent = rest > MORE_ROWS ? `Show ${MORE_ROWS} more of ${rest}` : `Show the other ${rest}`;
    this.find("thead input").checked = found.length > 0 && this.ticked.size === found.length;
    this.find(".bulk").hidden = !this.ticked.size;
    const hint = found.length ? "Tick texts to change or remove several at once." : "No text matches.";
    say(this.find(".ticked"), this.ticked.size ? `${plural(this.ticked.size, "text")} ticked.` : hint);
  }

  row(text) {
    if (!this.rows.has(text.id)) this.rows.set(text.id, this.newRow(text));
    const { row, tick, author, language } = this.rows.get(text.id);
    tick.checked = this.ticked.has(text.id);
    if (document.activeElement !== author) author.value = text.author ?? "";
    author.ariaInvalid = !text.author;
    author.title = text.guessed ? "A guess from the file's name" : "";
    if (document.activeElement !== language) this.offerLanguages(language, text.language);
    language.ariaInvalid = text.language === "und";
    return row;
  }

  newRow({ id, words }) {
    const tick = element("input", { type: "checkbox", ariaLabel: `Tick ${id}` });
    const name = element("button", { type: "button", className: "link", title: "See what was kept" }, id);
    const author = element("input", { ariaLabel: `Author of ${id}`, placeholder: "Who?", autocomplete: "off" });
    const language = element("select", { ariaLabel: `Language of ${id}` });
    author.setAttribute("list", "authors");
    tick.onchange = () => {
      this.ticked[tick.checked ? "add" : "delete"](id);
      this.draw();
    };
    name.onclick = () => this.preview(id);
    author.onchange = () => this.change("PATCH", [id], [["author", author.value]]);
    language.onchange = () => this.change("PATCH", [id], [["language", language.value]]);
    const cells = [name, ...(this.authored ? [author] : []), language].map((part) => element("td", {}, part));
    const length = element("td", { className: "number wide-only" }, words.toLocaleString("en"));
    const row = element("tr", {}, element("td", { className: "tick" }, tick), ...cells, length);
    return { row, tick, author, language };
  }

  offerLanguages(select, chosen) {
    select.replaceChildren(document.querySelector("#languages").content.cloneNode(true));
    for (const [code, name] of Object.entries(this.listing.languages)) {
      if (![...select.options].some((option) => option.value === code)) {
        select.add(new Option(code === "und" ? "Unknown" : name, code));
      }
    }
    select.value = chosen;
  }

  async preview(id) {
    const dialog = document.querySelector("#preview");
    const asked = request("GET", `texts/${this.root.id}?${new URLSearchParams({ id })}`);
    const { parts, left_out: leftOut, dropped = [], more } = await asked.catch((error) => ({ parts: [error.message] }));
    dialog.querySelector("h3").textContent = id;
    dialog.querySelector(".kept").textContent = parts.join("\n\n[The middle is not shown here, but it counts.]\n\n");
    const stretches = dropped.map(({ reason, text }) => element("li", {}, `${reason}: `, element("bdi", {}, text)));
    if (more) stretches.push(element("li", {}, `And ${more.toLocaleString("en")} more.`));
    Object.assign(dialog.querySelector(".left-out"), { hidden: !leftOut, open: false });
    dialog.querySelector(".left-out summary").textContent = `Left out: ${leftOut}`;
    dialog.querySelector(".left-out ul").replaceChildren(...stretches);
    dialog.showModal();
    dialog.querySelector(".kept").scrollTop = 0;
  }
}
