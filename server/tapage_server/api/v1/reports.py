"""The operator's routes for reports of players: list and dismiss."""

from msgspec import Struct
from msgspec.structs import asdict
from starlette.requests import Request

from tapage_protocol.v1.errors import Reason
from tapage_server.admin.reports import ALL_REPORTS, Report
from tapage_server.api.context import context_of
from tapage_server.api.v1.endpoint import Endpoint, query_of
from tapage_server.api.v1.results import PageQuery
from tapage_server.engine.errors import Refused
from tapage_server.results.paging import page


class ListedReport(Report, frozen=True):
    """A report, and whether a ban now covers its player's `user` or address."""

    banned: bool


class ReportPage(Struct, frozen=True):
    """Some reports. `next` is the cursor to go on from."""

    reports: list[ListedReport]
    next: str


async def list_reports(request: Request) -> ReportPage:
    """Page through the reports, oldest first unless `order` is `newest`."""
    query, services = query_of(request, PageQuery), context_of(request).node.services
    found, cursor = await page(
        services.store,
        [ALL_REPORTS],
        services.reports.get,
        int(query.cursor),
        query.limit,
        query.order,
    )
    await services.policy.refresh()
    reports = [
        ListedReport(**asdict(one), banned=services.policy.covers(one.address_hash, one.user))
        for one in found
    ]
    return ReportPage(reports, str(cursor))


async def dismiss(request: Request) -> Report:
    """Delete a report."""
    report = await report_with_id(request, request.path_params["id"])
    await context_of(request).node.services.reports.delete(report.id)
    return report


async def report_with_id(request: Request, report_id: str) -> Report:
    if report := await context_of(request).node.services.reports.get(report_id):
        return report
    message = "No report has this id. It may have expired, or been dismissed."
    raise Refused("room_not_found", message, Reason.UNKNOWN_REPORT)


ENDPOINTS = [
    Endpoint("GET", "/api/reports", list_reports, "api_key", ReportPage, query=PageQuery),
    Endpoint("DELETE", "/api/reports/{id}", dismiss, "api_key", Report),
]
