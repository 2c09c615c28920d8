//! Words that every tool's phrasings may use, and the courtesies around any request.

pub(super) const SHARED: &[&str] = &[
    "<machine> = node|server|box|machine|computer|system|pc|laptop|host",
    "<cpu> = cpu|processor",
    "<memory> = memory|ram|mem",
    "<disk> = disk|disks|drive|drives|hard drive|hard disk|ssd|storage",
    "<app> = {app} [app|container|service]",
    "<show> = show|list|display|get|give|check|view|see|tell|fetch|pull up|whats|what is|what are|let see|can i see|can i get|i want to see|id like to see",
    "<greeting> = [hey|hi|hello|ok|okay|yo|so|alright|now] [skerry]",
    // These make a question mark a courtesy rather than a doubt.
    "<favour> = (can|could|would|will) (you|u) @favour=yes",
    "<wish> = i (need|want) (you|u) to|id like you to|i (need|want) to|id like to|go ahead and|lets|time to|you can",
    "<thanks> = thanks|thank you|thx|ty|cheers",
];

pub(super) const OPENING: &str = "<greeting> [<favour> [tell]|<wish>] [quickly]";

pub(super) const CLOSING: &str = "[on {node}|on [this] <machine>|here|on here] [now|right now|at moment|real quick|quickly|asap] [for] [<thanks>]";
