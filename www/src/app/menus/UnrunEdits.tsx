import { hasUnrunEdits } from "../../state/code/kept";
import { Notice } from "../../ui/Notice";

export function UnrunEdits() {
  if (!hasUnrunEdits.value) return null;
  return <Notice problem>Your latest changes to the code are not in this. Press Run code first.</Notice>;
}
