/** Ends the message about code that took too long. It is of no use where a teacher has set the limit. */
export const TIME_LIMIT_ADVICE = " If it is slow and not endless, raise the time limit in its settings.";
