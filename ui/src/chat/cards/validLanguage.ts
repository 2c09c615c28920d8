// Under the C locale WebKitGTK gives the language as "C", on which uPlot throws while it loads.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
