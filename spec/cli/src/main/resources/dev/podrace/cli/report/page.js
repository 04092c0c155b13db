'use strict';
// The page is whole without this. It adds stepping, a filter, and links that open an entry.

const SHORTEST_FILTERED_LIST = 8;
const KEYS = {
  ArrowLeft: 'back', ArrowRight: 'next', ArrowUp: 'back', ArrowDown: 'next', Home: 'first', End: 'last',
};

/** Makes a diagram one that can be stepped through, and returns what moves it. */
function makePlayer(player) {
  const steps = [...player.querySelectorAll('.step')];
  const scenes = [...player.querySelectorAll('.scene')];
  const loop = player.querySelector('.loop .step');
  const broken = player.querySelector('.broken');
  const setting = player.querySelector('.setting');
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

  function go(to) {
    taken = to;
    draw();
    speak();
    if (taken === steps.length) broken.scrollIntoView({ block: 'nearest' });
    (steps[taken - 1] ?? setting).scrollIntoView({ block: 'nearest' });
  }

  player.tabIndex = 0;
  player.querySelectorAll('.controls, .hint').forEach((part) => { part.hidden = false; });
  player.addEventListener('click', ({ target }) => {
    const button = target.closest('button');
    const step = target.closest('.step');
    if (button) go(targets[button.dataset.move]());
    if (step) go(steps.indexOf(step) + 1);
  });
  draw();
  return (move) => go(targets[move]());
}

function addFilter(section) {
  const entries = [...section.querySelectorAll('.entry')];
  if (entries.length < SHORTEST_FILTERED_LIST) return;
  const input = Object.assign(document.createElement('input'), {
    type: 'search', placeholder: 'Filter by name, rule, issue or story', ariaLabel: 'Filter',
  });
  const count = Object.assign(document.createElement('span'), { role: 'status' });
  const bar = Object.assign(document.createElement('p'), { className: 'filter' });
  input.addEventListener('input', () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const entry of entries) {
      const text = (entry.querySelector('summary').textContent
        + entry.querySelector('.story').textContent).toLowerCase();
      entry.hidden = !words.every((word) => text.includes(word));
    }
    const shown = entries.filter((entry) => !entry.hidden).length;
    count.textContent = words.length ? `${shown} of ${entries.length}` : '';
  });
  bar.append(input, count);
  section.querySelector('.entries').before(bar);
}

function openLinkedEntry() {
  const entry = [...document.querySelectorAll('.entry')].find((each) => `#${each.id}` === location.hash);
  if (!entry) return;
  entry.hidden = false;
  entry.open = true;
  entry.scrollIntoView();
}

const players = new Map([...document.querySelectorAll('.player')].map((each) => [each, makePlayer(each)]));

/** Left and right need no focus on the diagram. The other keys still scroll the page. */
function playerForSidewaysKey({ key, target }) {
  if ((key !== 'ArrowLeft' && key !== 'ArrowRight') || target.closest('input, .scroll')) return null;
  const inView = (entry) => {
    const { top, bottom } = entry.getBoundingClientRect();
    return bottom > 1 && top < window.innerHeight;
  };
  const entry = [target.closest('.entry[open]'), ...document.querySelectorAll('.entry[open]')]
    .find((each) => each && inView(each));
  return entry?.querySelector('.player');
}

document.addEventListener('keydown', (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const player = event.target.closest('.player') ?? playerForSidewaysKey(event);
  if (!player) return;
  event.preventDefault();
  players.get(player)(KEYS[event.key]);
});

for (const entry of document.querySelectorAll('.entry')) {
  entry.querySelector('summary').addEventListener('click', () => {
    if (!entry.open) history.replaceState(null, '', `#${entry.id}`);
  });
}
document.querySelectorAll('.subjects').forEach(addFilter);
window.addEventListener('hashchange', openLinkedEntry);
openLinkedEntry();
