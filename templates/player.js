// The player of every page. `src/formats/page/film.rs` writes the films that it reads.

/**
 * @typedef {object} Tile
 * @property {string} name
 * @property {string} text
 * @property {boolean} is_symbol
 * @property {string | null} fill
 * @property {string | null} ink
 * @property {string | null} outline
 *
 * @typedef {{title: string, place: string, columns: string[], rows: number[]}} Grid
 * @typedef {{title: string, tiles: Tile[], grids: Grid[], figures: string[]}} Track
 * @typedef {[input: string, caption: string, note: string, figures: string[],
 *   changes: number[], outlined: number[]]} Shot
 * @typedef {[number: number, time: number | null, markedCells: number[],
 *   markedFigures: number[], shots: (Shot | null)[]]} Moment
 * @typedef {{moments: Moment[], pace: number, tracks: Track[]}} Film
 */

/** A whole board is kept at every so many moments, so that any moment is quick to reach. */
const STRIDE = 256;
/** In milliseconds. Nobody wants to sit through a longer pause in a replay. */
const LONGEST_WAIT = 3000;
/** A game with more columns gets the whole width of the page. */
const WIDE_COLUMNS = 32;

/**
 * @param {Element} parent
 * @param {string} tag
 */
function add(parent, tag, className = "", text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

/**
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {HTMLElement} cell
 * @param {Tile} tile
 */
function paint(cell, tile) {
  cell.textContent = tile.text;
  for (const part of /** @type {const} */ (["fill", "ink", "outline"])) {
    cell.style.setProperty(`--${part}`, tile[part] ? `#${tile[part]}` : "");
  }
  cell.style.setProperty("--letters", `${Math.max([...tile.text].length, 1)}`);
  cell.classList.toggle("filled", tile.fill !== null);
  cell.classList.toggle("coded", !tile.is_symbol);
}

/**
 * Calls `visit` with each cell that a shot changes, and its new tile.
 * @param {Shot | null} shot
 * @param {(cell: number, tile: number) => void} visit
 */
function eachChange(shot, visit) {
  const changes = shot?.[4] ?? [];
  for (let at = 0, cell = 0; at < changes.length; at += 2) {
    cell += changes[at];
    visit(cell, changes[at + 1]);
  }
}

/** One game, or one side of a comparison: its board, panels, figures and caption. */
class TrackView {
  /**
   * @param {Element} parent
   * @param {Film} film
   * @param {number} side
   * @param {Set<number>} used The cells that any track ever has anything in.
   */
  constructor(parent, film, side, used) {
    this.moments = film.moments;
    this.side = side;
    this.track = film.tracks[side];
    this.root = add(parent, "div", "track");
    if (this.track.title) add(this.root, "h3", "", this.track.title);
    const figures = add(this.root, "dl", "figures");
    this.figures = this.track.figures.map((label) => {
      const figure = add(figures, "div");
      add(figure, "dt", "", label);
      return add(figure, "dd");
    });
    /** @type {HTMLElement[]} */
    this.cells = [];
    this.layOut(used);
    this.caption = add(this.root, "p", "caption");

    const tiles = new Uint32Array(this.cells.length);
    /** @type {Uint32Array[]} */
    this.landmarks = [];
    this.moments.forEach((moment, index) => {
      eachChange(moment[4][side], (cell, tile) => tiles.fill(tile, cell, cell + 1));
      if (index % STRIDE === 0) this.landmarks.push(tiles.slice());
    });
    /** @type {number[]} */
    this.painted = [];
  }

  /** @param {Set<number>} used */
  layOut(used) {
    const table = add(this.root, "div", "grids");
    const [left, middle, right] = [0, 1, 2].map(() => add(table, "div"));
    const widths = new Map([left, middle, right].map((stack) => [stack, 0]));
    let height = 0;
    for (const { title, place, columns, rows } of this.track.grids) {
      const stack = { left, right }[place] ?? middle;
      if (stack !== middle) add(stack, "h4", "", title);
      const grid = add(stack, "div", `grid ${place}`);
      if (place === "top") stack.prepend(grid);
      grid.setAttribute("role", "img");
      grid.setAttribute("aria-label", title);
      grid.style.setProperty("--columns", `${columns.length}`);
      widths.set(stack, Math.max(widths.get(stack) ?? 0, columns.length + 0.5));
      // A panel on top of the board starts at its first row that is ever used.
      let isShown = place !== "top";
      for (const row of rows) {
        isShown ||= columns.some((_, column) => used.has(this.cells.length + column));
        if (isShown && stack === middle) height += 1;
        for (const column of columns) {
          const cell = add(grid, "span", "cell");
          cell.title = `${column}${row}`;
          cell.hidden = !isShown;
          this.cells.push(cell);
        }
      }
    }
    const width = [...widths.values()].reduce((sum, each) => sum + each);
    table.classList.toggle("wide", width > WIDE_COLUMNS);
    table.style.cssText = `--width: ${width}; --board: ${widths.get(middle)}; --height: ${height}`;
  }

  /** @param {number} index */
  show(index) {
    const landmark = Math.floor(index / STRIDE);
    const tiles = this.landmarks[landmark].slice();
    for (const moment of this.moments.slice(landmark * STRIDE + 1, index + 1)) {
      eachChange(moment[4][this.side], (cell, tile) => tiles.fill(tile, cell, cell + 1));
    }
    const [, , markedCells, markedFigures, shots] = this.moments[index];
    const shot = shots[this.side];
    const [input, caption, note, figures, , outlined] = shot ?? [
      "",
      "No such frame",
      "",
      [],
      [],
      [],
    ];
    const [marked, ringed] = [new Set(markedCells), new Set(outlined)];
    this.root.classList.toggle("absent", shot === null);
    this.cells.forEach((cell, at) => {
      if (this.painted[at] !== tiles[at]) paint(cell, this.track.tiles[tiles[at]]);
      this.painted[at] = tiles[at];
      cell.classList.toggle("marked", marked.has(at));
      cell.classList.toggle("ringed", ringed.has(at) && shots.length === 1);
    });
    this.figures.forEach((figure, at) => {
      figure.textContent = figures[at] ?? "";
      figure.classList.toggle("marked", markedFigures.includes(at));
    });
    this.caption.replaceChildren();
    if (input && !caption.startsWith(input)) add(this.caption, "kbd", "", input);
    add(this.caption, "span", "", caption);
    if (note) add(this.caption, "span", "note", note.trim());
  }
}

class Player {
  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} scope Holds the player, and the links and charts that belong to it.
   * @param {Film} film
   */
  constructor(root, scope, film) {
    this.root = root;
    this.scope = scope;
    this.film = film;
    this.index = 0;
    /** The request for the next picture, while it plays. */
    this.request = 0;
    this.slider = find(root, "input", HTMLInputElement);
    this.speed = find(root, "select", HTMLSelectElement);
    this.button = find(root, ".play", HTMLButtonElement);
    this.counter = find(root, "output", HTMLOutputElement);
    this.slider.max = `${film.moments.length - 1}`;
    this.charts = [...scope.querySelectorAll("svg")].filter((chart) => chart.dataset.last);
    this.links = [...scope.querySelectorAll("a")].filter((link) => link.dataset.frame);

    const used = new Set();
    for (const shot of film.moments.flatMap((moment) => moment[4])) {
      eachChange(shot, (cell) => used.add(cell));
    }
    const tracks = find(root, ".tracks", HTMLElement);
    this.views = film.tracks.map((_, side) => new TrackView(tracks, film, side, used));
    this.addLegend();
    this.listen();
    this.show(this.indexOf(Number(root.dataset.start)));
    this.followAddress();
  }

  addLegend() {
    const legend = find(this.root, ".legend", HTMLElement);
    const tiles = this.film.tracks.flatMap((track) => track.tiles).filter((tile) => tile.text);
    const distinct = new Map(tiles.toReversed().map((tile) => [`${tile.text} ${tile.name}`, tile]));
    for (const tile of tiles.filter((tile) => distinct.get(`${tile.text} ${tile.name}`) === tile)) {
      const entry = add(legend, "li");
      paint(add(entry, "span", "cell"), tile);
      add(entry, "span", "", tile.name);
    }
  }

  listen() {
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.button.addEventListener("click", () => this.press(" "));
    for (const button of this.root.querySelectorAll("button")) {
      const key = button.dataset.key;
      if (key) button.addEventListener("click", () => this.press(key));
    }
    for (const chart of this.charts) {
      chart.addEventListener("click", (event) => {
        const { left, width } = chart.getBoundingClientRect();
        const [first, last] = [Number(chart.dataset.first), Number(chart.dataset.last)];
        this.go(this.indexOf(first + ((event.clientX - left) / width) * (last - first)));
      });
    }
    for (const link of this.links) {
      link.addEventListener("click", () => this.root.scrollIntoView({ block: "nearest" }));
    }
    // Among several players, the one with the focus gets the keys.
    const listener = this.scope.dataset.scope ? this.scope : document.documentElement;
    listener.addEventListener("keydown", (event) => {
      const { key, target, altKey, ctrlKey, metaKey } = event;
      const isTaken = target === this.speed || (key === " " && target instanceof HTMLButtonElement);
      if (!(isTaken || altKey || ctrlKey || metaKey) && this.press(key)) event.preventDefault();
    });
    addEventListener("hashchange", () => this.followAddress());
  }

  /**
   * Says whether the key does anything.
   * @param {string} key
   */
  press(key) {
    if (key === " ") {
      if (this.request) this.go(this.index);
      else this.play();
      return true;
    }
    const stops = this.links.map((link) => this.indexOf(Number(link.dataset.frame)));
    const last = this.film.moments.length - 1;
    const index = {
      arrowleft: this.index - 1,
      arrowright: this.index + 1,
      home: 0,
      end: last,
      p: Math.max(0, ...stops.filter((stop) => stop < this.index)),
      n: Math.min(last, ...stops.filter((stop) => stop > this.index)),
    }[key.toLowerCase()];
    if (index !== undefined) this.go(Math.max(0, Math.min(index, last)));
    return index !== undefined;
  }

  /**
   * The last moment whose frame is not past this one.
   * @param {number} frame
   */
  indexOf(frame) {
    return Math.max(
      0,
      this.film.moments.findLastIndex(([number]) => number <= frame),
    );
  }

  /** What this player's addresses start with. */
  get address() {
    return this.scope.dataset.scope ? `#${this.scope.dataset.scope}&frame=` : "#frame=";
  }

  followAddress() {
    const frame = Number.parseInt(location.hash.slice(this.address.length), 10);
    if (!location.hash.startsWith(this.address) || Number.isNaN(frame)) return;
    this.pause();
    this.show(this.indexOf(frame));
    this.root.scrollIntoView({ block: "nearest" });
  }

  /**
   * Stops at a moment, and puts it in the address.
   * @param {number} index
   */
  go(index) {
    this.pause();
    this.show(index);
    history.replaceState(null, "", this.address + this.film.moments[index][0]);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.button.textContent = "Play";
    this.counter.ariaLive = "polite";
  }

  play() {
    const { moments, pace } = this.film;
    if (this.index === moments.length - 1) this.show(0);
    let [before, owed] = [performance.now(), 0];
    /** @param {number} now */
    const tick = (now) => {
      owed += Math.min(now - before, LONGEST_WAIT) * Number(this.speed.value);
      before = now;
      let index = this.index;
      for (; index < moments.length - 1; index += 1) {
        const [start, end] = [moments[index][1], moments[index + 1][1]];
        const wait = start === null || end === null ? pace : Math.min(end - start, LONGEST_WAIT);
        if (owed < wait) break;
        owed -= wait;
      }
      if (index === moments.length - 1) return this.go(index);
      if (index !== this.index) this.show(index);
      this.request = requestAnimationFrame(tick);
    };
    this.button.textContent = "Pause";
    this.counter.ariaLive = "off";
    this.request = requestAnimationFrame(tick);
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    const [frame, , cells, figures, shots] = this.film.moments[index];
    for (const view of this.views) view.show(index);
    const differs = cells.length + figures.length > 0 || shots.includes(null);
    this.counter.textContent = `Frame ${frame}${differs ? " differs" : ""}`;
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = this.counter.textContent;
    for (const chart of this.charts) {
      const [first, last] = [Number(chart.dataset.first), Number(chart.dataset.last)];
      const place = `${(100 * (frame - first)) / Math.max(last - first, 1)}%`;
      for (const end of ["x1", "x2"]) find(chart, "line", SVGLineElement).setAttribute(end, place);
    }
  }
}

/**
 * @param {string} packed
 * @returns {Promise<Film>}
 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

// A wide sheet opens with its first change in view.
for (const sheet of document.querySelectorAll(".sheet")) {
  const change = sheet.querySelector(".marked");
  if (change instanceof HTMLElement) {
    sheet.scrollLeft = change.offsetLeft + change.offsetWidth + 16 - sheet.clientWidth;
  }
}

for (const root of document.querySelectorAll(".player")) {
  const scope = root.closest("[data-scope]");
  if (root instanceof HTMLElement && scope instanceof HTMLElement) {
    new Player(root, scope, await unpack(root.dataset.film ?? ""));
  }
}
