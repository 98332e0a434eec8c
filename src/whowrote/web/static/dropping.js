// Files and folders, dropped or chosen, as a form to send.

const limits = document.querySelector("#limits");

/** Call `take` with a promise of the form whenever files come to this part of the page. */
export function acceptFiles(root, take) {
  root.querySelectorAll("input[type=file]").forEach((input, place) => {
    root.querySelectorAll(".choose")[place].onclick = () => input.click();
    input.onchange = () => {
      take(asForm([...input.files].map((file) => [file.webkitRelativePath || file.name, file])));
      input.value = "";
    };
  });
  root.ondragover = () => root.classList.add("over");
  root.ondragleave = () => root.classList.remove("over");
  root.ondrop = (event) => {
    root.classList.remove("over");
    // The items can be read only until this handler returns.
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (items.length) take(asForm(walk(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile()))));
  };
}

async function* walk(entries) {
  for (const entry of entries) {
    if (entry instanceof File) yield [entry.name, entry];
    else if (entry.name.startsWith(".")) continue;
    else if (entry.isFile) yield [entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))];
    else {
      const reader = entry.createReader();
      // A folder's entries come a hundred at a time.
      for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) yield* walk(batch);
    }
  }
}

async function asForm(files) {
  const form = new FormData();
  let [count, bytes] = [0, 0];
  for await (const [path, file] of files) {
    [count, bytes] = [count + 1, bytes + file.size];
    if (count > limits.dataset.files || bytes > limits.dataset.bytes) throw new Error(limits.value);
    form.append("files", file, path);
  }
  return form;
}

// A file that misses its mark would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
