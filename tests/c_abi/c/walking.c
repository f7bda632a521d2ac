// Walks strategies by their structs, and describes and copies each SAP. It is built against the first release's header.

#include "camp.h"

enum { SEEDS = 12, MOST_READINGS = 16 };

// Each kind of aim, subject, measure, test and manner that the search can invent and the first release could not say.
static const char* const VOCABULARY[] = {
    "'do': 'walk', 'to': { 'from': 'fang', 'distance': 4 }, 'for': 1.5",
    "'do': 'walk', 'to': { 'from': 'bob', 'toward': 'nearest enemy', 'distance': -2 }",
    "'do': 'walk', 'to': { 'middle_of': 'any ally' }, 'in_order': true",
    "'do': 'walk', 'to': { 'out_of': 'any enemy of class wolf from bob', 'distance': 3 }",
    "'do': 'hit', 'on': 'nearest enemy with health is 1', 'approach': true",
    "'do': 'hit', 'on': 'any enemy with health is 0 within 5 from bob'",
    "'do': 'hit', 'on': 'target of bob', 'if': { 'target of fang': { 'same as me': true } }",
    "'do': 'hit', 'on': 'nearest enemy', 'if': { 'target of it': { 'same as me': false } }",
    "'do': 'hit', 'on': 'nearest enemy', 'if': { 'it': { 'seconds since hit': { 'at_most': 2 } } }",
    "'do': null, 'if': { 'world': { 'seconds': { 'at_least': 1 }, 'weather': { 'not': 'wet' } } }",
    "'do': null, 'when': { 'me': { 'health': 9 } }, 'if': { 'any enemy within 4': { 'count': 2 } }, 'for': 1",
};

// This came after the first release. It gives the true sentence to compare with.
// NOLINTNEXTLINE(readability-redundant-declaration)
HuddleStatus huddle_strategy_describe_sap(const HuddleStrategy* strategy, uint32_t index, HuddleBuffer* words,
                                          HuddleError* error);

static HuddleRoster* roster;

static uint64_t hash_of(const HuddleStrategy* strategy) {
    uint64_t hash;
    OK(huddle_strategy_hash, strategy, &hash);
    return hash;
}

// No part of the words may be unknown. It frees them.
static void expect_known(HuddleBuffer* words) {
    EXPECT(!strchr(words->data, '?'));
    OK(huddle_buffer_free, words);
}

// Returns the number of readings that are of no kind that this header names.
static uint32_t walk(const HuddleStrategy* strategy) {
    HuddleStrategyInfo info;
    HuddleStrategy* copy;
    HuddleBuffer whole, words;
    uint32_t later_readings = 0;
    OK(huddle_strategy_info, strategy, &info);
    OK(huddle_strategy_new, roster, &copy);
    OK(huddle_strategy_set_rule, copy, info.rule);
    for (uint32_t index = 0; index < info.sap_count; index++) {
        HuddleSap sap;
        HuddleReading readings[MOST_READINGS];
        uint32_t count;
        OK(huddle_strategy_sap, strategy, index, &sap);
        OK(huddle_strategy_situation, strategy, index, readings, MOST_READINGS, &count);
        OK(huddle_strategy_push, copy, &sap, readings, count, NULL);
        OK(huddle_strategy_replace, copy, index, &sap, readings, count, NULL);

        OK(huddle_roster_describe_sap, roster, &sap, readings, count, &words);
        OK(huddle_strategy_describe_sap, strategy, index, &whole);
        EXPECT(strcmp(whole.data, words.data) == 0);
        expect_known(&whole);
        expect_known(&words);
        OK(huddle_roster_describe_action, roster, &sap.action, &words);
        expect_known(&words);
        OK(huddle_roster_describe_situation, roster, readings, count, &words);
        expect_known(&words);
        for (uint32_t reading = 0; reading < count; reading++) {
            OK(huddle_roster_describe_measure, roster, &readings[reading].measure, &words);
            expect_known(&words);
            later_readings += readings[reading].measure.kind > HUDDLE_MEASURE_DISTANCE;
        }
    }
    EXPECT(hash_of(copy) == hash_of(strategy));
    GIVES(1, huddle_strategy_equals, copy, strategy);
    OK(huddle_strategy_free, copy);
    return later_readings;
}

static void test_the_vocabulary(void) {
    for (size_t index = 0; index < sizeof VOCABULARY / sizeof *VOCABULARY; index++) {
        char json[256];
        HuddleStrategy* strategy;
        snprintf(json, sizeof json, "{ 'saps': [{ 'agent': 'ann', %s }] }", VOCABULARY[index]);
        for (char* quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
        OK(huddle_strategy_from_json, roster, json, strlen(json), HUDDLE_MISSING_REFUSE, &strategy, NULL);
        walk(strategy);
        OK(huddle_strategy_free, strategy);
    }
}

static void test_what_is_learned(void) {
    uint32_t later_readings = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Camp camp;
        const HuddleSimulation simulation = camp_simulation(&camp);
        HuddleHuddle* huddle = camp_huddle(roster);
        HuddleLearnerOptions options = {.size = sizeof options};
        HuddleReport* report;
        HuddleStrategy* learned;
        OK(huddle_huddle_options, huddle, &options);
        options.seed = seed;
        OK(huddle_huddle_set_options, huddle, &options);
        OK(huddle_huddle_learn, huddle, &simulation, &report);
        OK(huddle_report_strategy, report, &learned);
        later_readings += walk(learned);
        OK(huddle_strategy_free, learned);
        OK(huddle_report_free, report);
        OK(huddle_huddle_free, huddle);
    }
    EXPECT(later_readings > 0);
}

int main(void) {
    roster = camp_roster();
    test_the_vocabulary();
    test_what_is_learned();
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
