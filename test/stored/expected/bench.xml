<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Assayer" tests="8" failures="4" errors="1" skipped="0">                                  
<testsuite name="assayer bench" tests="8" failures="4" errors="1" skipped="0">                                  
<testcase classname="quiz" name="3/1"/>
<testcase classname="quiz" name="4/1"><failure type="wrong" message="It chose A, and the key is C, in the item's own order."></failure></testcase>
<testcase classname="quiz" name="5/1"><error type="unreadable" message="unreadable">Who can say?</error></testcase>
<testcase classname="quiz" name="2/1"><failure type="wrong" message="It chose A, and the key is B, in the item's own order."></failure></testcase>
<testcase classname="quiz" name="7/1"><failure type="wrong" message="It chose A, and the key is D, in the item's own order."></failure></testcase>
<testcase classname="quiz" name="6/1"/>
<testcase classname="quiz" name="1/1"><failure type="wrong" message="It chose B, and the key is A, in the item's own order."></failure></testcase>
<testcase classname="quiz" name="0/1"/>
<system-err>1 of 8 answers are not scored. They may be the hard ones: over all, accuracy lies between 37.5% and 50.0%.</system-err>
</testsuite>
</testsuites>
