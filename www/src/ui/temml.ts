// Temml leaves part of its drawing, such as the line of \overline, to its style sheet. The two load together.
import "temml/dist/Temml-Local.css";

export { default } from "temml";
