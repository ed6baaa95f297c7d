// Imports run one way: app → labs → figures → ui → engine, and cli → engine.
const forbid = (layer, others) => ({
  name: `${layer}-imports-downwards`,
  severity: "error",
  from: { path: `^web/${layer}/` },
  to: { path: `^web/(${others.join("|")})/` },
});

module.exports = {
  forbidden: [
    forbid("engine", ["ui", "figures", "labs", "app", "cli"]),
    forbid("ui", ["figures", "labs", "app", "cli"]),
    forbid("figures", ["labs", "app", "cli"]),
    forbid("labs", ["app", "cli"]),
    forbid("app", ["cli"]),
    forbid("cli", ["ui", "figures", "labs", "app"]),
    {
      name: "engine-runs-anywhere",
      severity: "error",
      from: { path: "^web/engine/" },
      to: { path: "node_modules/(@types/)?react" },
    },
    {
      name: "only-the-cli-uses-node",
      severity: "error",
      from: { path: "^web/", pathNot: "^web/cli/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
