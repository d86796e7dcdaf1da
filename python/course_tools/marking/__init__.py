"""Setting and marking assignments, in nbgrader's folders and gradebook. docs/marking.md is the manual."""
