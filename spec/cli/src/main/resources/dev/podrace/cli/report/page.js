'use strict';
// The page is whole without this. It adds stepping, a filter, and links that open an entry.

const SHORTEST_FILTERED_LIST = 8;
/** A row has these as labels. A story may use the same words for something else. */
const LABELS = ['safety', 'liveness', 'not run', 'incomplete'];
/** Pixels kept free around the step that is shown. */
const MARGIN = 12;
/** With fewer pixels than this below the controls, the panels go above them. */
const PANELS_HEIGHT = 300;
const KEYS = {
  ArrowLeft: 'back', ArrowRight: 'next', ArrowUp: 'back', ArrowDown: 'next', Home: 'first', End: 'last',
};

const box = (element) => element.getBoundingClientRect();

/** Makes a diagram one that can be stepped through, and returns what moves it. */
function makePlayer(player) {
  const steps = [...player.querySelectorAll('.step')];
  const scenes = [...player.querySelectorAll('.scene')];
  const loop = player.querySelector('.loop .step');
  const broken = player.querySelector('.broken');
  const setting = player.querySelector('.setting');
  const lanes = player.querySelector('.lanes');
  const side = player.querySelector('.side');
  const controls = player.querySelector('.controls');
  // Where the page was scrolled to when the controls were last held under the pointer.
  let heldAt = null;
  // How many steps have been taken.
  let taken = 0;

  const targets = {
    first: () => 0,
    back: () => Math.max(0, taken - 1),
    next: () => (taken < steps.length ? taken + 1 : loop ? steps.indexOf(loop) + 1 : taken),
    last: () => steps.length,
  };

  function draw() {
    steps.forEach((step, i) => {
      step.setAttribute('aria-current', i + 1 === taken ? 'step' : 'false');
      step.classList.toggle('ahead', i >= taken);
    });
    scenes.forEach((scene, i) => { scene.hidden = i !== taken; });
    player.querySelector('.count').textContent =
      taken === 0 ? 'At the start' : `Step ${taken} of ${steps.length}`;
    for (const button of player.querySelectorAll('button')) {
      // A disabled button would drop the focus.
      button.setAttribute('aria-disabled', targets[button.dataset.move]() === taken);
    }
  }

  function speak() {
    const changes = [...scenes[taken].querySelectorAll('.changed')]
      .map((panel) => `${panel.children[0].textContent}: ${panel.children[1].textContent}`);
    const words = taken === 0 ? setting : steps[taken - 1].querySelector('.words');
    const end = taken === steps.length ? [broken.textContent] : [];
    player.querySelector('.spoken').textContent =
      [`Step ${taken}`, words.textContent, ...changes, ...end].join('. ');
  }

  /** Scrolls the current step, and after the last one the broken rule, to above `floor`. */
  function reveal(floor) {
    const first = steps[taken - 1] ?? setting;
    const last = taken === steps.length ? broken : first;
    const covered = taken > 0 && getComputedStyle(lanes).position === 'sticky' ? lanes.offsetHeight : 0;
    const atLeast = box(last).bottom + MARGIN - floor;
    const atMost = box(first).top - MARGIN - covered;
    // Where both do not fit, the rule matters more than the step.
    const by = last === broken ? Math.max(atLeast, Math.min(0, atMost)) : Math.min(atMost, Math.max(0, atLeast));
    window.scrollBy(0, by);
  }

  const sideIsBar = () => box(side).left <= box(lanes).left;

  /** Keeps the controls at `place` while the page scrolls, so that the next click finds them. */
  function revealAndHold(place) {
    const sideTop = () => place - (box(controls).top - box(side).top);
    const roomBelow = window.innerHeight - place;
    if (!sideIsBar() && roomBelow < Math.min(place, PANELS_HEIGHT)) {
      side.classList.add('upwards');
      side.style.maxHeight = `${place + controls.offsetHeight - MARGIN}px`;
      window.scrollBy(0, Math.max(0, box(player).top - sideTop()));
    }
    reveal(sideIsBar() ? sideTop() : window.innerHeight);
    side.style.translate = `0 ${place - box(controls).top}px`;
    heldAt = window.scrollY;
  }

  function release() {
    heldAt = null;
    side.classList.remove('upwards');
    side.style.translate = '';
    side.style.maxHeight = '';
  }

  function go(to, byPointer = false) {
    const place = box(controls).top;
    release();
    taken = to;
    draw();
    speak();
    if (byPointer) revealAndHold(place);
    else reveal(window.innerHeight - (sideIsBar() ? side.offsetHeight : 0));
  }

  player.tabIndex = 0;
  player.querySelectorAll('.controls, .hint').forEach((part) => { part.hidden = false; });
  player.addEventListener('click', ({ target, detail }) => {
    const button = target.closest('button');
    const step = target.closest('.step');
    // A click that the keyboard makes has no count.
    if (button) go(targets[button.dataset.move](), detail > 0);
    if (step) go(steps.indexOf(step) + 1);
  });
  window.addEventListener('scroll', () => {
    if (heldAt !== null && heldAt !== window.scrollY) release();
  });
  window.addEventListener('resize', release);
  draw();
  return (move) => go(targets[move]());
}

function addFilter(section) {
  const entries = [...section.querySelectorAll('.entry')];
  if (entries.length < SHORTEST_FILTERED_LIST) return;
  const input = Object.assign(document.createElement('input'), {
    type: 'search', placeholder: 'Filter by any word, safety, liveness or not run', ariaLabel: 'Filter',
  });
  const count = Object.assign(document.createElement('span'), { role: 'status' });
  const bar = Object.assign(document.createElement('p'), { className: 'filter' });
  input.addEventListener('input', () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const phrase = words.join(' ');
    for (const entry of entries) {
      const text = (entry.querySelector('summary').textContent
        + entry.querySelector('.story').textContent).toLowerCase();
      entry.hidden = LABELS.includes(phrase)
        ? !entry.dataset.labels.split(',').includes(phrase)
        : !words.every((word) => text.includes(word));
    }
    const shown = entries.filter((entry) => !entry.hidden).length;
    count.textContent = words.length ? `${shown} of ${entries.length}` : '';
  });
  bar.append(input, count);
  section.querySelector('.entries').before(bar);
}

const unknownLink = Object.assign(document.createElement('p'), {
  className: 'problems incomplete unknown-link', role: 'alert',
});

function openLinkedEntry() {
  const name = location.hash.slice(1);
  const target = document.getElementById(name);
  unknownLink.remove();
  if (name && !target) {
    unknownLink.textContent = `This report has no race, survey or pod named “${name}”.`;
    document.body.prepend(unknownLink);
    window.scrollTo(0, 0);
  } else if (target?.matches('.entry')) {
    target.hidden = false;
    target.open = true;
    target.scrollIntoView();
  }
}

const players = new Map([...document.querySelectorAll('.player')].map((each) => [each, makePlayer(each)]));

const heightInView = (element) => Math.min(box(element).bottom, window.innerHeight) - Math.max(box(element).top, 0);

/** Returns the one that fills most of the screen. One that has the focus needs only half as much. */
function mostInView(elements, hasFocus) {
  const claim = (each) => heightInView(each) * (hasFocus(each) ? 2 : 1);
  return [...elements].filter((each) => heightInView(each) > 1).sort((a, b) => claim(b) - claim(a))[0];
}

/** Left and right need no focus on the diagram. The other keys scroll the page without it. */
function playerFor({ key, target }) {
  const focused = target.closest('.player');
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return focused && heightInView(focused) > 0 ? focused : null;
  if (target.closest('input, .scroll')) return null;
  const hasFocus = (each) => (focused ? each.contains(focused) : each.closest('.entry').contains(target));
  return mostInView(document.querySelectorAll('.entry[open] .player'), hasFocus)
    ?? mostInView(document.querySelectorAll('.entry[open]'), hasFocus)?.querySelector('.player');
}

document.addEventListener('keydown', (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const player = playerFor(event);
  if (!player) return;
  event.preventDefault();
  players.get(player)(KEYS[event.key]);
});

for (const entry of document.querySelectorAll('.entry')) {
  entry.querySelector('summary').addEventListener('click', () => {
    unknownLink.remove();
    if (!entry.open) history.replaceState(null, '', `#${entry.id}`);
  });
}
document.querySelectorAll('.subjects').forEach(addFilter);
window.addEventListener('hashchange', openLinkedEntry);
openLinkedEntry();
