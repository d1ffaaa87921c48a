// Files and the clipboard.
import { isFramed } from "./screen";

/** A little more than Python accepts, so that it is Python that says why. */
const MAX_UPLOAD = 4_000_001;
const PNG_ZOOM = 3;

/** As an image, an SVG runs no script. */
export const asImage = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

async function asPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = asImage(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [PNG_ZOOM * image.width, PNG_ZOOM * image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((png) => png && resolve(png)));
}

/** For a name that ends in .png, `text` is the picture as SVG. */
export async function download(name: string, text: string): Promise<void> {
  const content = name.endsWith(".png") ? await asPng(text) : text;
  // VS Code asks where to save the file, and that question would be hidden behind the full screen.
  if (isFramed() && document.fullscreenElement) await document.exitFullscreen();
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  document.body.append(anchor); // VS Code saves the file when the click reaches the body.
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** The file's bytes as base 64: Python works out how its text is encoded. */
export function upload(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file.slice(0, MAX_UPLOAD));
  });
}

export async function copy(source: HTMLTextAreaElement): Promise<boolean> {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    return true;
  } catch {
    // Pages served over plain http have no clipboard object.
    return document.execCommand("copy");
  }
}
