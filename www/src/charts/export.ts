import { csvFormatRows } from "d3-dsv";
import { download } from "../ui/download";
import type { ChartData } from "./types";

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity"];
const TYPE = ["font-family", "font-size", "font-weight", "paint-order"];
const MARGIN = 16;
const PNG_SCALE = 3;
/** The largest canvas of Safari on an iPad. */
const MOST_DOTS = 4096 ** 2;

/** A copy of a drawing that needs no style sheet, in the light theme, as it would be printed. */
function standalone(drawing: SVGSVGElement): SVGSVGElement {
  const paper = document.body.appendChild(document.createElement("div"));
  paper.className = "on-paper";
  paper.style.fontSize = getComputedStyle(drawing).fontSize;
  const styled = paper.appendChild(drawing.cloneNode(true) as SVGSVGElement);
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const sources = styled.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(sources[index] ?? element);
    for (const property of element instanceof SVGTextContentElement ? [...PAINT, ...TYPE] : PAINT) {
      element.setAttribute(property, style.getPropertyValue(property));
    }
    element.removeAttribute("style");
    element.removeAttribute("class");
  });
  copy.removeAttribute("class");
  paper.remove();

  const { x, y, width, height } = drawing.viewBox.baseVal;
  const box = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  const background = document.createElementNS(drawing.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ ...box, fill: "white" })) background.setAttribute(name, String(value));
  copy.prepend(background);
  copy.setAttribute("viewBox", Object.values(box).join(" "));
  copy.setAttribute("width", String(box.width));
  copy.setAttribute("height", String(box.height));
  return copy;
}

const svgText = (drawing: SVGSVGElement) => new XMLSerializer().serializeToString(standalone(drawing));

export function downloadSvg(name: string, drawing: SVGSVGElement): void {
  download(`${name}.svg`, svgText(drawing), "image/svg+xml");
}

export const downloadPng = (name: string, drawing: SVGSVGElement) => downloadAsPng(name, svgText(drawing));

/** How many dots a PNG has along each pixel of a picture. */
export const pngScale = ({ width, height }: { width: number; height: number }) =>
  Math.min(PNG_SCALE, Math.floor(Math.sqrt(MOST_DOTS / (width * height))) || 1);

export async function downloadAsPng(name: string, svg: string): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = pngScale(image);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${name}.png`, await canvas.convertToBlob(), "image/png");
}

/** Keeps a spreadsheet from running a label as a formula. */
const asText = (label: string) => (/^[=+\-@\t\r]/.test(label) ? `'${label}` : label);

export function chartCsv({ x, y, series }: ChartData): string {
  const hasTrials = series.some(({ points }) => points.some(({ trials }) => trials));
  const extras = hasTrials ? (["low", "high", "trials"] as const) : (["low", "high"] as const);
  const rows = series.flatMap(({ label, points }) =>
    points.map((point) => [
      asText(label),
      ...[point.x, point.y, ...extras.map((name) => point[name])].map((cell) => String(cell ?? "")),
    ]),
  );
  return `${csvFormatRows([["series", asText(x.label), asText(y.label), ...extras], ...rows])}\n`;
}
