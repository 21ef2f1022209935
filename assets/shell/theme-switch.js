// Light or dark: the system's choice, until the user makes one.

const KEY = "communiscope-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  // A browser that blocks third-party cookies throws at any use of storage in a frame.
  const chosen = window.self === window.top ? localStorage.getItem(KEY) : null;
  const theme = chosen ?? (prefersDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  return theme;
}

export function listenForTheme(button, onChange) {
  const update = () => {
    window.dash_clientside.set_props("mantine", { forceColorScheme: applyTheme() });
    onChange();
  };
  button.addEventListener("click", () => {
    localStorage.setItem(KEY, applyTheme() === "dark" ? "light" : "dark");
    update();
  });
  prefersDark.addEventListener("change", update);
  update();
}
