// The bar above JupyterLite: where the work lives, its download, and news of a newer version.
(async () => {
  const [bar, says, newer, download] = ["bar", "says", "newer", "download"].map((name) =>
    document.getElementById(`course-${name}`),
  );
  if (location.protocol === "file:") {
    says.textContent =
      "Notebooks run only from a web server. Use the course's web address, or run " +
      "“python -m http.server” in the site's folder and open http://localhost:8000.";
    return;
  }
  while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 100));
  const { shell, commands, serviceManager, restored } = window.jupyterapp;
  const { contents } = serviceManager;
  const editions = JSON.parse(document.getElementById("jupyter-config-data").textContent).courseEditions;
  const whereItLives = says.textContent;
  const inFront = () => (shell.currentWidget?.context?.path.endsWith(".ipynb") ? shell.currentWidget : null);

  new ResizeObserver(() => {
    document.body.style.setProperty("--course-bar-height", `${bar.offsetHeight}px`);
    shell.fit();
  }).observe(bar);

  // On a slow machine an autosave can overtake the last one, and take it for another tab's change.
  const savingInTurn = new WeakSet();
  function saveInTurn(context) {
    if (savingInTurn.has(context)) return;
    savingInTurn.add(context);
    const save = context.save.bind(context);
    let last = Promise.resolve(), waiting = null;
    const begin = async () => {
      waiting = null;
      const saved = context.model.toString();
      await save();
      if (context.model.toString() !== saved) context.model.dirty = true; // Typed meanwhile.
    };
    context.save = () => (waiting ??= last = last.then(begin, begin));
  }

  async function update() {
    await inFront()?.context.ready;
    const context = inFront()?.context;
    const [mine, latest] = [context?.model.getMetadata?.("course_edition"), editions[context?.path]];
    download.disabled = !context;
    newer.hidden = !(mine && latest && mine !== latest);
    says.textContent = newer.hidden
      ? whereItLives
      : "The site has a newer version of this notebook. If you open it, your own copy is kept beside it.";
    if (!context) return;
    saveInTurn(context);
    context.pathChanged.connect(update);
    // JupyterLite drops the path from the address, and a reload would then open nothing.
    const address = new URL(location);
    address.searchParams.set("path", encodeURI(context.path));
    history.replaceState(history.state, "", address);
  }

  download.onclick = () => {
    const { context } = inFront();
    // From the editor, so that it holds the last keystroke even if the browser's storage is full.
    const file = new Blob([JSON.stringify(context.model.toJSON(), null, 1)], { type: "application/x-ipynb+json" });
    const link = { href: URL.createObjectURL(file), download: context.path.split("/").pop() };
    Object.assign(document.createElement("a"), link).click();
  };

  newer.onclick = async () => {
    const { context } = inFront();
    const { path } = context;
    newer.hidden = true;
    await context.save();
    let kept, number = 1;
    do kept = path.replace(/\.ipynb$/, `-earlier-${number++}.ipynb`);
    while (await contents.get(kept).catch(() => null));
    await contents.rename(path, kept); // The site's file shows again once no saved one hides it.
    await commands.execute("docmanager:open", { path, options: { mode: "split-right" } });
  };

  // Ask the browser not to clear this site's storage when the disk runs low.
  addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
  shell.currentChanged.connect(update);
  restored.then(update);
})();
