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
