"""How an answer is checked: call it, judge what it returned, name the mistake, show the verdict."""
