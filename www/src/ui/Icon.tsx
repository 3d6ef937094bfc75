const PATHS = {
  play: "M5 3.2v9.6l8-4.8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9",
  reset: "M3 8a5 5 0 1 0 1.6-3.7M3 2.5V5.5h3",
  stop: "M4 4h8v8H4z",
  pin: "M6 2.5h4M6.5 2.5v4L4.5 9.5h7l-2-3v-4M8 9.5v4",
  link: "M6.8 9.2l2.4-2.4M7.5 4.5l.8-.8a2.8 2.8 0 0 1 4 4l-.8.8M8.5 11.5l-.8.8a2.8 2.8 0 0 1-4-4l.8-.8",
  download: "M8 2.5v7.5M5 7.5l3 3 3-3M3 13.5h10",
  upload: "M8 10.5V3M5 5.5l3-3 3 3M3 13.5h10",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  check: "M3.5 8.5l3 3 6-7",
  help: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 7.5V11M8 5.2v.1",
  question: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM6.3 6.5a1.7 1.7 0 1 1 2.6 1.4c-.6.4-.9.6-.9 1.1M8 11.2v.1",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10.5 9v4",
  theme: "M13.2 9.6A5.5 5.5 0 0 1 6.4 2.8a5.5 5.5 0 1 0 6.8 6.8z",
  screen: "M2 3h12v8H2zM8 11v2.5M5.5 13.5h5",
  dice: "M3 3h10v10H3zM5.8 5.8v.1M10.2 10.2v.1M8 8v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
