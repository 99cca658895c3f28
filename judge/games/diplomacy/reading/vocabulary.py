"""The words that the reader knows, by class. Places and powers come from the board.

An order is filed only from a clause whose words are all known, so a word missing here costs a
refusal with an offer, never a wrong order.
"""

from enum import StrEnum, auto


class Tag(StrEnum):
    # The grammar's terminals.
    PLACE = "PLACE"
    UNIT = "UNIT"
    MOVE = "MOVE"
    RETREAT = "RETREAT"
    HOLD = "HOLD"
    SUPPORT = "SUPPORT"
    CONVOY = "CONVOY"
    DISBAND = "DISBAND"
    BUILD = "BUILD"
    WAIVE = "WAIVE"
    SAME = "SAME"
    MUTUAL = "MUTUAL"
    EACH_OTHER = "EACH_OTHER"
    BY_SEA = "BY_SEA"
    BY_LAND = "BY_LAND"
    TO = "_TO"
    INF = "_INF"  # "to" before a verb
    FROM = "_FROM"
    AT = "_AT"
    WITH = "_WITH"
    VIA = "_VIA"
    BACKED = "_BACKED"
    CARRIED = "_CARRIED"
    EXCEPT = "_EXCEPT"
    AND = "_AND"
    COMMA = "_COMMA"
    NOT = "NOT"
    OR = "OR"
    OPEN = "OPEN"
    CLOSE = "CLOSE"
    # Parts of a noun.
    KIND = auto()
    NATION = auto()
    COAST = auto()
    ALL = auto()
    REST = auto()
    IT = auto()
    NUMBER = auto()
    # What ends a clause.
    STOP = auto()
    QUERY = auto()
    SEMI = auto()
    COLON = auto()
    BUT = auto()
    SO = auto()
    THEN = auto()
    REMARK = auto()  # the rest of the line is a comment
    # What shows that a clause is no order.
    IF = auto()
    DOUBT = auto()
    ASK = auto()
    PAST = auto()
    REPORT = auto()
    LATER = auto()
    PHASE = auto()  # another phase, by name
    BE = auto()
    # What takes an order back.
    CANCEL = auto()
    RETRACT = auto()
    RETRACT_ALL = auto()
    AMEND = auto()
    CHANGE = auto()
    # The rest.
    BECAUSE = auto()  # opens a comment
    THESE = auto()
    EARLIER = auto()
    FOR = auto()
    NOW = auto()  # this phase
    OURS = auto()  # the writer's own orders or power
    FILLER = auto()
    WORD = auto()


VERBS = frozenset({Tag.MOVE, Tag.RETREAT, Tag.HOLD, Tag.SUPPORT, Tag.CONVOY, Tag.DISBAND, Tag.BUILD, Tag.WAIVE})
NOUNS = frozenset({Tag.PLACE, Tag.UNIT})
LINKS = frozenset({Tag.TO, Tag.FROM, Tag.AT, Tag.WITH, Tag.VIA, Tag.BACKED, Tag.CARRIED})
SEPARATORS = frozenset({Tag.STOP, Tag.QUERY, Tag.SEMI, Tag.COLON, Tag.BUT, Tag.SO, Tag.THEN, Tag.AND, Tag.COMMA})

# Spaces separate entries, and `_` joins the words of one. "The" is never part of an entry.
_ENTRIES = {
    Tag.KIND: "a f army armies fleet fleets unit units navy ship ships boat boats troops troop flt",
    Tag.MOVE: """m mv mov mve move moves moving go goes going attack attacks attacking advance advances advancing march
        marches marching sail sails sailing head heads heading send sends sending take takes taking enter enters
        entering invade invades invading occupy occupies capture captures grab grabs seize seizes hit hits tap taps push
        pushes proceed proceeds travel travels shift shifts slide slides swing swings walk walks steam steams strike
        strikes assault assaults storm storms open opens return returns land lands bring put deploy deploys relocate
        relocates run runs pull pulls fall_back falls_back withdraw withdraws flee flees escape escapes leaves_for
        set_sail sets_sail bounce_in bounces_in drop_back drops_back dispatch claim claims moveto follow follows cuts
        cuts_support landing invasion""",
    Tag.RETREAT: "r ret retr retreat retreats retreating",
    Tag.HOLD: """h hld std hold holds holding stand stands standing stay stays staying remain remains sit sits xxx xxxx
        xx keep keeps defend defends waits rests stay_put stays_put staying_put sit_tight sits_tight in_place
        where_it_is where_it_stands where_they_are as_is can_hold can_stay can_just_hold does_nothing do_nothing
        does_not_move doesnt_move not_moving will_not_move dig_in digs_in unordered stand_by stands_by""",
    Tag.SUPPORT: """s sup supp supt spt sups supps support supports supporting help helps helping back_up backs_up backs
        backing assist assists aid aids in_support give_support gives_support lend_support lends_support provide_support
        provides_support giving_support reinforces sh sm""",
    Tag.CONVOY: """c t conv cvy convoy convoys convoying transport transports transporting ferry ferries ferrying carry
        carries carrying""",
    Tag.DISBAND: """d dis disb disband disbands disbanding remove removes removing removal removals rem destroy destroys
        otb off_board off_map off_of_board take_off get_rid_of scuttle dissolve disbandment eliminate lose""",
    Tag.BUILD: "b bld build builds building raise construct create",
    Tag.WAIVE: """waive waives waived waiving no_build no_builds build_nothing build_none build_no_units skip_build
        skip_my_build skip_builds postpone postpone_build forgo forego decline do_not_use_build nothing_to_build""",
    Tag.SAME: "does_same do_same does_likewise likewise ditto so_does so_do as_does as_do same_for does_too",
    Tag.MUTUAL: "ms mutually_supports mutual_support_with",
    Tag.EACH_OTHER: "each_other one_another eachother",
    Tag.BY_SEA: """via_convoy by_convoy via_c by_sea via_sea with_convoy using_convoy via_a_convoy by_a_convoy by_boat
        by_ship""",
    Tag.BY_LAND: "via_land by_land overland over_land on_foot",
    Tag.TO: "to into onto toward towards in_to on_to",
    Tag.FROM: "from out_of",
    Tag.AT: "in at on upon against",
    Tag.WITH: "with using by",
    Tag.VIA: "via through thru across over by_way_of",
    Tag.BACKED: """supported_by supported_from supported_with backed_by backed_up_by helped_by aided_by assisted_by
        with_support_from with_support_of with_support_by with_support with_help_from with_help_of with_backing_from
        with_backing_of with_aid_of support_from sup_by supp_by s_by""",
    Tag.CARRIED: """convoyed_by carried_by transported_by ferried_by convoyed_via convoyed_through convoyed_across c_by
        with_convoy_from with_a_convoy_from""",
    Tag.EXCEPT: "except except_for apart_from other_than",
    Tag.AND: "and plus while whilst as_well_as along_with together_with meanwhile",
    Tag.BUT: "but however though although",
    Tag.SO: "so therefore hence thus",
    Tag.THEN: "then",
    Tag.ALL: "all both everything everyone everybody every each",
    Tag.REST: "rest other others remaining remainder everything_else everyone_else everybody_else all_else",
    Tag.IT: "it that which them they there him her this_attack that_attack this_advance",
    Tag.NUMBER: "one two three four five six twice another",
    Tag.NOT: """not no never dont doesnt wont cant cannot shouldnt didnt isnt wouldnt neither avoid refuse refuses
        anything_but anywhere_but stop without nobody none nothing""",
    Tag.OR: "or either alternatively versus vs",
    Tag.IF: """if unless only_if provided providing assuming suppose supposing depending depends otherwise else whether
        when once until as_long_as so_long_as on_condition in_event in_which_case in_that_case failing_that conditional
        conditionally contingent subject_to pending should_he should_she should_they""",
    Tag.DOUBT: """maybe perhaps possibly probably might may could would can thinking consider considering considered
        tempted wondering wonder unsure undecided option options idea ideas alternative alternatives plan_to plan_on
        planning intend intending hypothetical hypothetically example examples for_instance e_g eg draft plan_a plan_b
        what_if what_about how_about what_do_you_think i_should we_should leaning debating possible possibility
        possibilities tbd imagine pretend usually normally typically ideally candidate candidates backup fallback
        thoughts suggestion suggestions proposal bluff fake anyone""",
    Tag.ASK: "why what how who where",
    Tag.PAST: """was were had did been last_turn last_year last_game last_time last_season last_move last_phase
        last_round last_week yesterday previously originally ago moved opened ordered played sent held went took
        supported convoyed attacked bounced failed built removed retreated tried wanted used_to should_have almost
        nearly results result history recap""",
    Tag.REPORT: """said says say told tells tell telling asked asks asking wants suggested suggests suggest suggesting
        proposed proposes propose recommends recommended recommend advised advises wrote writes promised promises
        promise expects expect expected expecting predict predicts prediction predictions guess guessing thinks believes
        reckons suspect suspects claimed according heard hear rumour rumor offered offers offer demands insists plans
        intends press message quote his their your hopes fears imagines i_have_a i_have_an we_have_a we_have_an""",
    Tag.LATER: """next_turn next_year next_season next_time next_move next_phase next_round later afterwards eventually
        in_future someday tomorrow after_that following_turn""",
    Tag.BE: """is are be am gets get sounds seems looks works fails feels means makes leaves_me beats""",
    Tag.CANCEL: "cancel cancelled canceled ignore disregard scratch scrap forget delete retract undo rescind revoke",
    Tag.RETRACT: """no_wait wait_no actually_no never_mind nevermind nvm just_kidding kidding only_joking just_joking
        joking jk strike_that take_that_back or_not or_maybe_not belay_that not_really nope nah""",
    Tag.RETRACT_ALL: """not_my_orders not_orders not_my_real_orders not_real_orders not_my_actual_orders just_ideas
        just_an_idea just_thinking thinking_out_loud thinking_aloud""",
    Tag.AMEND: """wait oops whoops correction i_mean i_meant make_that make_it or_rather on_second_thought
        on_second_thoughts changed_my_mind change_of_plan change_of_plans change_that change_it that_should_be
        that_should_read""",
    Tag.CHANGE: "change changing replace switch swap amend update correct revise",
    Tag.BECAUSE: """because cause cos since as so_that so_i so_we so_it so_he so_she so_they in_case just_in_case
        in_order_to instead_of rather_than hoping hopefully i_hope even_if even_though no_matter regardless whatever
        sorry apologies thanks thank thx cheers regards best after given having despite like_i_said if_possible
        if_you_please if_dislodged if_you_do_not_mind if_i_may let_me_know see_if good_luck fingers_crossed hold_on
        greetings no_moves if_that_ok if_that_is_ok if_that_okay if_ok if_that_alright no_change no_changes no_time
        no_problem no_worries not_much no_press nothing_fancy nothing_special can_not_wait before replaces supersede
        supersedes may_change might_change may_revise might_revise subject_to_change in_case_i almost_forgot
        nearly_forgot i_guess lol lmao haha hahaha hehe btw tbh imo yolo ty tia xd""",
    Tag.THESE: "these those following below above as_follows",
    Tag.EARLIER: "previous earlier prior old",
    Tag.FOR: "for",
    Tag.NOW: """this_turn this_time this_season this_year this_phase this_move this_round for_now now right_now
        this_time_around""",
    Tag.OURS: """my_orders my_moves our_orders my_order my_real_orders my_actual_orders final_orders real_orders
        actual_orders""",
    Tag.FILLER: """an my our its i we me us please pls plz kindly will shall should must need_to needs_to have_to has_to
        want_to want would_like_to would_like wish_to decided_to choose_to like_to gonna try_to tries_to attempt_to
        attempts_to have has let lets order orders ordering also too as_well just simply again still instead actually
        finally lastly first second third next last ok okay yes well anyway here here_goes of own new back up down out
        straight directly immediately definitely obviously naturally of_course use make do does play file submit set
        leave go_with going_with go_ahead_and be_sure_to do_not_forget do_not_forget_to dont_forget currently located
        stationed based sitting that_is position positions firm fast steady ground its_ground pat home tight ps p_s this
        revised updated final provisional preliminary tentative prelim as_planned as_agreed as_discussed as_promised
        as_usual as_before as_always as_ordered is_ordered_to are_ordered_to succeeds resolved province territory hi
        hello hey really yet itself already could_you can_you would_you will_you dear record away hereby herewith duly
        formally humbly respectfully forthwith accordingly his_majesty_government her_majesty_government my_government
        our_government""",
}

# These count only in winter, when they cannot be anything else.
_WINTER_ENTRIES = {
    Tag.DISBAND: "r drop kill sacrifice scrap delete give_up retire disbanded removed",
    Tag.BUILD: "place put add make raised launch launched commission commissioned muster mustered recruit recruited",
    Tag.WAIVE: "w wave pass skip",
    Tag.NOT: "keep keeps keeping save spare retain",
}
_RETREAT_ENTRIES = {Tag.DISBAND: "disbanded dies die", Tag.FILLER: "dislodged"}


def _table(entries: dict[Tag, str]) -> dict[str, Tag]:
    return {entry.replace("_", " "): tag for tag, text in entries.items() for entry in text.split()}


# Scratch the first one: each names an order of this mail by its place.
NUMBERED_RETRACTIONS = {
    f"{verb} {ordinal}{noun}": index
    for verb in ("cancel", "ignore", "disregard", "scratch", "scrap", "forget", "delete", "strike")
    for index, ordinal in enumerate(("first", "second", "third", "fourth"))
    for noun in (" one", " order", " line", " move", "")
}

MOVEMENT_WORDS = _table(_ENTRIES) | dict.fromkeys(NUMBERED_RETRACTIONS, Tag.RETRACT)
WINTER_WORDS = MOVEMENT_WORDS | _table(_WINTER_ENTRIES)
RETREAT_WORDS = MOVEMENT_WORDS | _table(_RETREAT_ENTRIES)
LONGEST_ENTRY = 5

CORRECTIONS = frozenset(
    {"make that", "make it", "i mean", "i meant", "or rather", "that should be", "that should read"}
)
HEDGES = frozenset({"only if", "unless", "provided", "assuming", "as long as", "depending"})
QUESTION_WORDS = frozenset({"is", "are", "will", "shall", "should", "do", "does", "has", "must", "am"})
OFTEN_MISTYPED = (
    *("support", "supports", "convoy", "convoys", "hold", "holds", "stands", "move", "moves", "attack", "attacks"),
    *("build", "retreat", "retreats", "disband", "remove", "waive", "fleet", "army"),
)
NUMBERS = {"one": 1, "two": 2, "twice": 2, "both": 2, "three": 3, "four": 4, "five": 5, "six": 6}
PLURALS = frozenset({"armies", "fleets", "units", "ships", "boats"})
NEVER_PLACES = frozenset(
    {"parts", "walls", "role", "rope", "rose", "spin", "pain", "beast", "breast", "turns", "tunes"}
)
SIDES = ("north", "south", "east", "west")
