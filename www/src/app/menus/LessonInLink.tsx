import { linkValue } from "../../state/address";
import { filesLacking } from "../../state/lessons/enclosedFiles";
import { handout } from "../../state/lessons/handout";
import { hasQuestions, lessonNamed } from "../../state/lessons/lesson";
import { lessonInAddress } from "../../state/lessons/linkedLessons";
import { ownLessons } from "../../state/lessons/ownLessons";
import { Notice } from "../../ui/Notice";

/** Says how much of a teacher's own lesson the link holds. */
export function LessonInLink() {
  const lesson = lessonInAddress.value;
  const own = lessonNamed(ownLessons.value, linkValue("lesson"));
  if (linkValue("teach")) return null;
  if (!lesson && (!own || handout.lessons.includes(own))) return null;
  const leftOut = lesson ? filesLacking(lesson).map(({ name }) => `“${name}”`) : ["this lesson, which is too large"];
  if (leftOut.length > 0)
    return <Notice>The link does not hold {leftOut.join(" or ")}. The single file does: save it under Export.</Notice>;
  return (
    <p class="hint">
      The link holds the whole lesson. Mail and chat programs may cut a long one, so try it first.
      {lesson &&
        hasQuestions(lesson) &&
        " Answers that the page checks at once are in it, hidden but not secret. The others are left out."}
    </p>
  );
}
