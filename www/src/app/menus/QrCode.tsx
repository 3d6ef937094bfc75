import { encode } from "uqr";
import { formatNumber } from "../../ui/format";

/** What the largest code holds at the lowest level of error correction. */
const MOST_BYTES = 2953;

/** Always black on white, since many cameras cannot read a code in reverse. */
export function QrCode({ text }: { text: string }) {
  if (new TextEncoder().encode(text).length > MOST_BYTES) {
    return <p class="hint">This link is too long for a QR code, which holds {formatNumber(MOST_BYTES)} characters.</p>;
  }
  const { data, size } = encode(text, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code of the link"
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="white" />
      <path d={squares.join("")} fill="black" />
    </svg>
  );
}
