// browser_test.c appends this to a page. It uses the page as a reader would, and leaves what it saw as JSON.
"use strict";

const $ = selector => document.querySelector(selector);
const all = selector => Array.from(document.querySelectorAll(selector));
const rows = () => all(".tree tbody tr").filter(row => row.offsetHeight);
const names = () => rows().slice(0, 6).map(row => row.cells[0].textContent.split(" ")[0]).join(" ");

function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input"));
}

// WCAG 2's relative luminance, of a colour as the browser reports it.
function luminance(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(part => part / 255)
    .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function backgroundOf(element) {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? backgroundOf(element.parentElement) : colour;
}

function contrast(element) {
  const pair = [getComputedStyle(element).color, backgroundOf(element)].map(colour => luminance(colour) + 0.05);
  return Math.max(...pair) / Math.min(...pair);
}

function takesFocus(element) {
  element.focus();
  return document.activeElement === element && element.tabIndex >= 0;
}

const seen = {
  intruded: Boolean(window.intruded),
  background: luminance(backgroundOf($("#summary"))),
  contrast: Math.min(...all("#summary *, #time *, header *").filter(element => element instanceof HTMLElement).map(contrast)),
  summary_bottom: $("#summary").getBoundingClientRect().bottom,
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  measured: getComputedStyle($("#summary .m")).fontStyle,
  estimated: getComputedStyle($("#summary .e")).fontStyle,
  broken_links: all("a").filter(link => !document.getElementById(link.getAttribute("href").slice(1))).length,
  unfocusable: all("nav a, th button, input, select, summary").filter(element => !takesFocus(element)).length,
  at_first: names(),
};

enter($("select"), "all");
seen.count = $("output").value;
seen.first_rows = rows().length;
$("button.more").click();
seen.more_rows = rows().length;
const cpuTime = all("th button").find(button => button.textContent === "CPU time");
cpuTime.click();
seen.falling = names();
cpuTime.click();
seen.rising = names();
enter($("select"), "kernel");
seen.kernels = names();
enter($("select"), "notable");
enter($("input"), "APP.c:90 sequential");
seen.found = names();
rows()[0].querySelector("a").click();
seen.opened = all("#details details[open] summary b").map(name => name.textContent).join(" ");
seen.focused = document.activeElement.tagName;
document.documentElement.textContent = JSON.stringify(seen);
