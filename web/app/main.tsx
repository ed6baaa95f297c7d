import "@fontsource-variable/jetbrains-mono";
import "@fontsource-variable/source-sans-3";
import "@fontsource-variable/source-serif-4";
import "../ui/theme.css";
import "../ui/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { required } from "../engine/checked";
import { App } from "./App";

createRoot(required(document.getElementById("root"), "the root element")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
