/** The page as a user handles it. Every test fails on a console error or a request elsewhere. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { workspace } from "./places";

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const troubles: string[] = [];
    page.on("pageerror", (error) => troubles.push(String(error)));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) troubles.push(message.text());
    });
    page.context().on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(String(baseURL))
      )
        troubles.push(request.url());
    });
    await use(page);
    expect(troubles).toEqual([]);
  },
});

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function panel(page: Page, name: string | RegExp): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function field(within: Page | Locator, label: string | RegExp): Locator {
  return within.getByLabel(label, { exact: true }).and(within.locator("input, select, textarea"));
}

export async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole("radio", { name }).check();
}

export async function enter(into: Locator, text: string): Promise<void> {
  await into.fill(text);
  await into.press("Enter");
}

/** With a finger on a phone, and else with the mouse. */
export async function dragTo(page: Page, from: Locator, to: Locator): Promise<void> {
  await from.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const centre = async (of: Locator) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await of.boundingBox()) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [start, end] = [await centre(from), await centre(to)];
  if (!test.info().project.use.hasTouch) {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    return page.mouse.up();
  }
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

type Files = Parameters<Locator["setInputFiles"]>[0];

export function textFile(name: string, text: string, encoding: BufferEncoding = "utf8"): Files {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text, encoding) };
}

export async function pickFiles(page: Page, label: string, files: Files): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  await (await chooser).setFiles(files);
}

export async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

export async function saved(
  page: Page,
  press = button(page, "Save"),
): Promise<{ path: string; text: string }> {
  const download = page.waitForEvent("download");
  await press.click();
  const path = await (await download).path();
  return { path, text: await readFile(path, "utf8") };
}

/** Reloads once the address bar has the link to what is on show. */
export async function reload(page: Page): Promise<void> {
  await button(page, "Copy link").click();
  await expect(page.getByRole("status")).toHaveText("Link copied");
  await expect(page).toHaveURL(await page.evaluate(() => navigator.clipboard.readText()));
  await page.reload();
}

/**
 * Checks that the screen fits the window and passes axe's rules, and leaves a picture of it in
 * `target/web/screens`. The desktop is light and the phone dark; `BOTH_THEMES=1` adds the others.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const { name: size, use } = test.info().project;
  const usual = use.colorScheme === "dark" ? "dark" : "light";
  const themes = process.env.BOTH_THEMES
    ? ([usual === "dark" ? "light" : "dark", usual] as const)
    : ([usual] as const);
  for (const colorScheme of themes) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const path = join(workspace, "target/web/screens", `${name}-${size}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: true });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect
      .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
      .toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(use.viewport?.width);
}
