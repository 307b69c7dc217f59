"""`{% case_url key %}` is the address of a case's page."""

from django import template

from citations.admin.case_links import case_url

register = template.Library()
register.simple_tag(case_url)
