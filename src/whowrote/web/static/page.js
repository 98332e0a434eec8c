// Sends what the user does to the server, and shows the server's state.

import { acceptFiles } from "./dropping.js";
import { Shelf } from "./shelf.js";
import { element, offer, request, say } from "./tools.js";

const POLL_MILLISECONDS = 300;
const find = (selector) => document.querySelector(selector);
const form = find("#ask");
const frame = find("iframe");
const shelves = {};
let shown = { revision: null, outcome: null };
let queue = Promise.resolve();

/** Actions run in turn, so that a question is never sent before the mend that was typed just before it. */
function act(place, action) {
  queue = queue.then(async () => {
    try {
      let state = await action();
      while (state.job?.status === "running") {
        showJob(state.job);
        await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
        state = await request("GET", "state");
      }
      await show(state);
    } catch (error) {
      showJob({ place, status: "failed", error: error.message, notes: [] });
    }
  });
  return queue;
}

async function show({ revision, job, outcome }) {
  if (revision !== shown.revision) showTexts(await request("GET", "texts"));
  showJob(job);
  find("#answer").hidden = !outcome;
  find("#stale").hidden = !outcome?.stale;
  if (outcome && outcome.id !== shown.outcome?.id) showAnswer(outcome);
  shown = { revision, outcome };
}

function showTexts(listings) {
  for (const [role, shelf] of Object.entries(shelves)) shelf.show(listings[role]);
  const empty = Object.values(listings).every(({ texts }) => !texts.length);
  find("#example").hidden = !empty;
  find("#clear").hidden = empty;
  if (listings.reference.texts.length) find("#references").open = true;
  const authors = listings.known.authors.map((author) => [author, author]);
  find("#authors").replaceChildren(...authors.map(([author]) => new Option(author)));
  const longest = listings.questioned.texts.toSorted((a, b) => b.words - a.words);
  offer(form.elements.person, [...authors, ["", "The writer of all known texts"]]);
  offer(form.elements.author, authors);
  offer(form.elements.against, [["", "All the others"], ...authors]);
  offer(form.elements.text, longest.map(({ id }) => [id, id]));
}

function showJob(job) {
  const running = job?.status === "running";
  find("#run").ariaDisabled = running;
  for (const area of document.querySelectorAll(".activity")) {
    const own = area.dataset.place === job?.place ? job : null;
    const [working, bar, cancel] = [".working", "progress", ".cancel"].map((part) => area.querySelector(part));
    const [starts, ends] = [own && running && working.hidden, !running && document.activeElement === cancel];
    working.hidden = !(own && running);
    if (starts && own.place === "question") cancel.focus();
    if (ends) (area.closest(".shelf")?.querySelector(".choose") ?? find("#run")).focus();
    say(area.querySelector(".stage"), own?.cancelling ? "Stopping…" : `${own?.stage?.description ?? "Working"}…`);
    if (own?.stage?.total) bar.value = own.stage.done / own.stage.total;
    else bar.removeAttribute("value");
    say(area.querySelector(".error"), own?.error ?? "");
    if (own?.error) area.scrollIntoView({ block: "nearest" });
    say(area.querySelector(".notes"), own?.status === "cancelled" ? "Cancelled." : (own?.notes ?? []).join("\n"));
  }
}

function showAnswer({ id, files }) {
  const links = files.map(([name, label]) =>
    element("a", { className: "button", href: `answer/${id}/${name}`, download: name }, label),
  );
  links[0].classList.add("primary");
  const alone = element("a", { className: "button", href: links[0].href, target: "_blank" }, "Open for printing");
  find("#saves").replaceChildren(links[0], alone, ...links.slice(1));
  frame.contentWindow.location.replace(links[0].href);
}

function showOptions() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes(form.elements.question.value);
  }
}

for (const root of document.querySelectorAll(".shelf")) {
  const [role, path] = [root.id, `texts/${root.id}`];
  shelves[role] = new Shelf(root, (method, body) => act(role, () => request(method, path, body)));
  acceptFiles(root, (files) => {
    files.catch(() => {}); // It is reported when its turn comes.
    act(role, async () => {
      showJob({ place: role, status: "running", stage: { description: "Opening the files" } });
      return request("POST", `${path}?encoding=${find("#encoding").value}`, await files);
    });
  });
}

for (const button of document.querySelectorAll(".cancel")) {
  button.onclick = () => request("DELETE", "job").catch(() => {}); // The next poll reports a server that is gone.
}

find("#example").onclick = async () => {
  await act("known", () => request("POST", "example"));
  say(find("#known .notes"), "These texts are model-written, and their authors are invented. Go on to step 3.");
  find("#known summary").focus();
};

find("#clear").onclick = async () => {
  if (!confirm("Remove all texts and the answer from this page? Your own files stay as they are.")) return;
  await act("known", () => request("DELETE", "texts"));
  find("#known .choose").focus();
};

form.onchange = showOptions;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (find("#run").ariaDisabled === "true") return;
  find("#run").ariaDisabled = true;
  find("#answer").hidden = true;
  await act("question", () => request("POST", "job", new URLSearchParams(new FormData(form))));
  if (!find("#answer").hidden) {
    find("#answer h2").focus({ preventScroll: true });
    frame.addEventListener("load", () => find("#answer").scrollIntoView(), { once: true });
  }
};

// The report is as tall as its content, so that the page has one scroll bar.
frame.onload = () => {
  const report = frame.contentDocument.body;
  const fit = () => (frame.style.height = `${Math.ceil(report.getBoundingClientRect().height) + 2}px`);
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(report);
};

showOptions();
act("known", () => request("GET", "state"));
