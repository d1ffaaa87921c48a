// Files and the clipboard.

/** A little more than Python accepts, so that it is Python that says why. */
const MAX_UPLOAD = 4_000_001;

/** As an image, an SVG runs no script. */
export const asImage = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export function download(name: string, text: string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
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
