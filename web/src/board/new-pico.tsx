import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { liveWorker } from "../python/client.ts";
import { Card } from "../ui/controls.tsx";

const PINS = Array.from({ length: 20 }, (_, index) => 38 + index * 11.8);

function Drawing() {
  return (
    <svg
      class="pico"
      viewBox="0 0 280 132"
      role="img"
      aria-label="A Pico. BOOTSEL is the white button near its USB socket."
    >
      <rect x="26" y="4" width="248" height="100" rx="6" fill="#1c7a48" />
      {PINS.flatMap((x) =>
        [12, 96].map((y) => <circle key={`${x} ${y}`} cx={x} cy={y} r="3.4" fill="#e3bc55" />),
      )}
      <path d="M0 54h8" stroke="#444a55" stroke-width="10" />
      <rect x="6" y="38" width="16" height="32" rx="3" fill="#444a55" />
      <rect x="20" y="36" width="30" height="36" rx="2" fill="#c5c9d1" />
      <rect x="132" y="36" width="36" height="36" rx="2" fill="#1b1d22" />
      <rect x="74" y="27" width="22" height="16" rx="3" fill="#c5c9d1" />
      <rect x="78" y="30" width="14" height="10" rx="5" fill="#fff" />
      <g fill="none" stroke="#fff" stroke-width="2">
        <circle cx="85" cy="35" r="17" />
        <path d="M85 52v52" />
      </g>
      <path d="M85 104v9" stroke="currentColor" stroke-width="2" />
      <text x="85" y="128">
        BOOTSEL
      </text>
    </svg>
  );
}

export function NewPico() {
  const downloads = useSignal<Record<string, string>>({});
  useEffect(() => {
    liveWorker.call("picos.downloads").then((found) => {
      downloads.value = found;
    });
  }, [downloads]);

  return (
    <Card title="A new Pico">
      <p class="muted small">It needs MicroPython first, once. Until then it has no serial port.</p>
      <div class="new-pico">
        <Drawing />
        <ol class="steps">
          <li>
            Download MicroPython's <code>.uf2</code> file for your board:
            <div class="row">
              {Object.entries(downloads.value).map(([title, address]) => (
                <a key={title} href={address} target="_blank" rel="noreferrer">
                  {title}
                </a>
              ))}
            </div>
          </li>
          <li>Hold the Pico's white BOOTSEL button while you plug it in.</li>
          <li>
            A drive appears, called RPI-RP2 or RP2350. Copy the file to it, and the drive goes away.
          </li>
          <li>Connect, and then install.</li>
        </ol>
      </div>
    </Card>
  );
}
