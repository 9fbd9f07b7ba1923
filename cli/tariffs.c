#include "cli/tariffs.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { USUAL_YEARS = 4 };

#define AT(member) .offset = offsetof(struct tariff_settings, member)

const struct option_row tariff_rows[] = {
    {"price", .kind = OPTION_LIST, AT(prices), .value_name = "NAME=AMOUNT",
     .help = "What one card costs to buy; the name cpu is the host, which every card needs too"},
    {"hourly", .kind = OPTION_LIST, AT(hourly_prices), .value_name = "NAME=AMOUNT",
     .help = "What a whole machine with one such card, or with none (cpu), costs an hour"},
    {"years", .kind = OPTION_TEXT, AT(years), .value_name = "N",
     .help = "The life of what is bought (default: 4)"},
    {"utilization", .kind = OPTION_TEXT, AT(utilization), .value_name = "SHARE",
     .help = "The share of that life spent on jobs, as 0.7 or 70% (default: 1)"},
    {"cpu-power", .kind = OPTION_TEXT, AT(cpu_power), .value_name = "WATTS",
     .help = "What the host draws during a job"},
    {"energy-price", .kind = OPTION_TEXT, AT(energy_price), .value_name = "AMOUNT",
     .help = "The price of a kWh, for what is bought; needs --cpu-power"},
    {0},
};

static const struct number_range amount_range = {QUANTITY_NUMBER, 0, 1e15, false};

static bool priced_twice(const char *name, struct error *error)
{
    error_set(error, "%s has two prices", name);
    return error_hint(error, "give each machine one --price or one --hourly");
}

static bool read_tariffs(struct invocation *call, struct tariff_settings *settings, enum tariff_kind kind)
{
    const char *option = kind == TARIFF_PURCHASE ? "price" : "hourly";
    word_list texts = kind == TARIFF_PURCHASE ? settings->prices : settings->hourly_prices;
    LIST_EACH (text, texts) {
        const char *equals = strrchr(*text, '=');
        if (!equals || equals == *text) {
            error_set(&call->error, "--%s needs NAME=AMOUNT, not '%s'", option, *text);
            return error_hint(&call->error, "for example, --%s h100=%s", option,
                              kind == TARIFF_PURCHASE ? "30000" : "3.50");
        }
        struct named_tariff named = {arena_format(call->arena, "%.*s", (int)(equals - *text), *text),
                                     {.kind = kind}};
        if (!option_number(option, equals + 1, amount_range, &named.tariff.amount, &call->error))
            return false;
        if (strcasecmp(named.name, "cpu") != 0)
            *LIST_PUSH(call->arena, settings->cards) = named;
        else if (settings->economics.host.kind != TARIFF_NONE)
            return priced_twice("cpu", &call->error);
        else
            settings->economics.host = named.tariff;
    }
    return true;
}

static bool check_needs(const struct tariff_settings *settings, struct error *error)
{
    enum tariff_kind host = settings->economics.host.kind;
    bool bought = host == TARIFF_PURCHASE;
    const struct {
        bool holds;
        const char *message, *hint;
    } lacks[] = {
        {settings->prices.count && !bought, "--price for a card needs the host's too",
         "add --price cpu=AMOUNT; 0 says that the host is paid for"},
        {settings->hourly_prices.count && host == TARIFF_NONE,
         "--hourly for a card needs the CPU's price too",
         "add --hourly cpu=AMOUNT, for a machine without a card"},
        {!bought && (settings->years || settings->utilization || settings->energy_price),
         "--years, --utilization and --energy-price are for machines that are bought",
         "add --price, or leave them out"},
        {settings->energy_price && !settings->cpu_power, "--energy-price needs the host's power",
         "add --cpu-power WATTS"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(lacks); i++)
        if (lacks[i].holds) {
            error_set(error, "%s", lacks[i].message);
            return error_hint(error, "%s", lacks[i].hint);
        }
    return true;
}

bool tariffs_read(struct invocation *call, struct tariff_settings *settings)
{
    struct economics *economics = &settings->economics;
    struct error *error = &call->error;
    *economics = (struct economics){.host_watts = NAN, .years = USUAL_YEARS, .utilization = 1};
    return read_tariffs(call, settings, TARIFF_PURCHASE) && read_tariffs(call, settings, TARIFF_HOURLY) &&
           option_number("years", settings->years, (struct number_range){QUANTITY_NUMBER, 0.01, 100, false},
                         &economics->years, error) &&
           option_number("utilization", settings->utilization,
                         (struct number_range){QUANTITY_RATIO, 0.001, 1, false}, &economics->utilization,
                         error) &&
           option_number("cpu-power", settings->cpu_power,
                         (struct number_range){QUANTITY_WATTS, 1, 1e9, false}, &economics->host_watts,
                         error) &&
           option_number("energy-price", settings->energy_price, amount_range, &economics->price_per_kwh,
                         error) &&
           check_needs(settings, error);
}

/* By the target's own name, its short name, or what --target called it. */
static bool names_target(const char *name, const struct project_settings *projecting, size_t index)
{
    const char *own = projecting->targets.items[index].name;
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++)
        if (strcasecmp(builtin->short_name, name) == 0 && strcmp(builtin->name, own) == 0)
            return true;
    return strcasecmp(own, name) == 0 || (index < projecting->target_names.count &&
                                          strcmp(projecting->target_names.items[index], name) == 0);
}

static bool give_tariff(const struct named_tariff *named, const struct project_settings *projecting,
                        struct compare_request *request, struct error *error)
{
    for (size_t i = 0; i < request->offers.count; i++) {
        if (!names_target(named->name, projecting, i))
            continue;
        if (request->offers.items[i].tariff.kind != TARIFF_NONE)
            return priced_twice(request->offers.items[i].target->name, error);
        request->offers.items[i].tariff = named->tariff;
        return true;
    }
    error_set(error, "'%s' has a price, but is not among the targets", named->name);
    return error_hint(error, "add --target %s, or correct the name", named->name);
}

static bool check_offer(const struct compare_request *request, const struct offer *offer, struct error *error)
{
    for (const struct offer *earlier = request->offers.items; earlier < offer; earlier++)
        if (strcmp(earlier->target->name, offer->target->name) == 0) {
            error_set(error, "two targets are called %s", offer->target->name);
            return error_hint(error, "name each once, and give a changed copy a name of its own in its file");
        }
    if (request->economics.host.kind == TARIFF_NONE || offer->tariff.kind != TARIFF_NONE)
        return true;
    error_set(error, "%s has no price, though others have", offer->target->name);
    return error_hint(error, "add --price %s=AMOUNT or --hourly %s=AMOUNT", offer->target->name,
                      offer->target->name);
}

bool tariffs_offer(struct invocation *call, const struct tariff_settings *settings,
                   const struct project_settings *projecting, struct compare_request *request)
{
    request->economics = settings->economics;
    LIST_EACH (target, projecting->targets)
        LIST_PUSH(call->arena, request->offers)->target = target;
    LIST_EACH (named, settings->cards)
        if (!give_tariff(named, projecting, request, &call->error))
            return false;
    LIST_EACH (offer, request->offers)
        if (!check_offer(request, offer, &call->error))
            return false;
    return true;
}
