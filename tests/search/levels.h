/* Small levels for the tests of the search. */
#pragma once

#define VIEW "<physics substeps='8'/><view from='-4 -1' to='4 4'/>"
#define FLOOR \
    "<particle id='f1' at='-4 0' fixed='true'/><particle id='f2' at='4 0' fixed='true'/>" \
    "<wall id='floor' on='f1 f2' endless='true'/>"
#define TUB \
    "<particle id='t1' at='0.6 0.5' fixed='true'/><particle id='t2' at='0.6 0' fixed='true'/>" \
    "<particle id='t3' at='3 0' fixed='true'/><particle id='t4' at='3 0.5' fixed='true'/>" \
    "<collector id='tub' on='t1 t2 t3 t4'/>"

/* A jewel falls beside a tub. A wall at 10 a metre can turn it in, and the least that is sold, 0.1
 * m, is enough. */
#define DROP_WITH(rules) \
    VIEW FLOOR TUB "<particle id='gem' at='0 3' friction='0' bounce='0.3'/>" \
                   "<jewel id='jewel' on='gem'/>" \
                   "<build-zone id='zone' from='-1 1' to='1 2'/>" \
                   "<rules time-limit='2' budget='30'>" rules "</rules>"
#define ALLOW_WALL "<allow name='wall' cost='10'/>"
#define DROP DROP_WITH(ALLOW_WALL)

/* One wire from 2,000 copies to 2,000 others. Each part is sound, but no world can be made. */
#define TANGLE \
    DROP "<particle id='a' at='0 9' fixed='true'/><particle id='b' at='1 9' fixed='true'/>" \
         "<spawner id='balls' on='a b' pattern-ref='ball' copies='2000'/><particle id='ball' " \
         "at='-9 9'/>" \
         "<spawner id='clocks' on='b a' pattern-ref='case' copies='2000'/>" \
         "<particle id='case' at='9 9' group='clock'/><timer id='timer' delay='1' group='clock'/>" \
         "<wire id='w' from-ref='timer' to-ref='ball' input='release'/>"
#define TANGLE_FAULT "more than 2000000 connections"
