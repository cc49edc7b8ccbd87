// A browser and a server on loopback. BROWSER names the browser's program; it is Chromium by default.
// SITE names another folder than web/dist.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after } from 'node:test';
import axe from 'axe-core';
import puppeteer from 'puppeteer-core';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
/** Not the root, as on a host that gives each project a folder. */
const FOLDER = '/some/folder/';
const program = process.env.BROWSER ?? 'chromium';

export const root = join(import.meta.dirname, '../..');
export const isFirefox = program.includes('firefox');
/** The files served to the latest page, by name. */
export const served = new Map();
/** Files that a test adds to the site, by name. */
export const extras = new Map();

/** Those that the server fails to send, by name. */
export const lost = new Set();
export const [LAPTOP, PHONE] = [{ width: 1366, height: 650 }, { width: 360, height: 740 }];

const server = createServer(({ url }, response) => {
  const name = url.replace(FOLDER, '') || 'index.html';
  const path = join(process.env.SITE ?? join(root, 'web/dist'), name);
  const body = !lost.has(name) && (extras.get(name) ?? (existsSync(path) && readFileSync(path)));
  if (body) served.set(name, body);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'application/octet-stream' }).end(body || '');
});
await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));

export const browser = await puppeteer.launch({
  browser: isFirefox ? 'firefox' : 'chrome',
  executablePath: execFileSync('which', [program], { encoding: 'utf8' }).trim(),
  args: isFirefox ? [] : ['--disable-gpu', '--disable-component-update', ...process.getuid?.() === 0 ? ['--no-sandbox'] : []],
});
after(async () => {
  await browser.close();
  server.close();
});

export async function open(context, address = '', { width = LAPTOP.width, height = LAPTOP.height, theme, ready = '#board .grid button' } = {}) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', error => errors.push(error.message));
  context.after(async () => {
    lost.clear();
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.setViewport({ width, height });
  if (theme && !isFirefox) await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: theme }]);
  served.clear();
  await page.goto(`http://127.0.0.1:${server.address().port}${FOLDER}${address}`);
  await page.waitForSelector(ready);
  return page;
}

export const textOf = (page, selector) => page.$eval(selector, element => element.textContent);

/** Waits until an element's text matches. */
export async function see(page, selector, pattern) {
  const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent);
  await page.waitForFunction(matches, { polling: 50, timeout: 20_000 }, selector, pattern.source)
    .catch(async () => assert.match(await textOf(page, selector), pattern));
}

export const cell = name => `#board [aria-label^="Cell ${name},"]`;

export async function checkAccessibility(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
  assert.deepEqual(found, []);
}

/** With SCREENSHOTS set to a folder, pictures are kept there. */
export async function keepPicture(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

export const count = (page, selector) => page.$$eval(selector, found => found.length);

export async function start(page, fields) {
  await page.$eval('#setup', (form, fields) => {
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.dispatchEvent(new Event('input'));
  }, fields);
  await page.$eval('#new-game', panel => { panel.open = true; });
  await page.click('#start');
}

export function drop(page, files) {
  return page.evaluate(files => {
    const dataTransfer = { types: ['Files'], items: [], files: files.map(([name, bytes]) => new File([new Uint8Array(bytes)], name)) };
    document.body.dispatchEvent(Object.assign(new Event('drop', { bubbles: true, cancelable: true }), { dataTransfer }));
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
}

/** Presses a button that downloads a file, and gives its contents. */
export async function downloaded(page, selector) {
  await page.evaluate(() => {
    window.saved = new Promise(resolve => { URL.createObjectURL = blob => resolve(blob.bytes()); });
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click(selector);
  return Buffer.from(await page.evaluate(async () => [...await window.saved]));
}

export async function play(page, ...names) {
  for (const name of names) {
    await page.click(cell(name));
    await page.waitForSelector(`${cell(name)}:is(.X, .O)`);
  }
}

/** Whether all of an element is on the screen, and not scrolled out of its frame. */
export const isInSight = async (page, selector) => (await page.$(selector)).isIntersectingViewport({ threshold: 0.95 });
